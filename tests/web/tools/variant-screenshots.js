// Photographs Face Up's variants, handicaps and challenges: node tools/variant-screenshots.js FOLDER [fr]

import { join } from 'node:path';
import {
  enterName,
  findSuspect,
  joinRoom,
  openPage,
  SCREENS,
  tap,
  TV,
  winRace,
} from '../rig/browser.js';
import { makeChallenge, scriptedTry, useKey } from '../rig/challenges.js';
import { HARD_NAMES, scriptedPlayer } from '../rig/scripted-player.js';
import { runTool } from '../rig/tool.js';

const [folder = 'screenshots', locale = 'en'] = process.argv.slice(2);

await runTool(async (t, browser, server) => {
  const open = (screen) => openPage(t, browser, { locale, reducedMotion: 'reduce', ...screen });
  const [page, tv] = [await open(), await open(TV)];
  const save = (on, name) =>
    on.screenshot({ path: join(folder, `${name}-${locale}.png`), fullPage: true });
  async function shoot(name, on = page) {
    for (const size of ['desktop', 'landscape', 'phone']) {
      await on.setViewportSize(SCREENS[size].viewport);
      await save(on, `${name}-${size}`);
    }
  }
  const start = () => page.locator('.start-bar .primary').click();
  async function play(from, to) {
    for (let race = from; race <= to; race++) await winRace(page, race);
  }

  const { id, key, link } = await makeChallenge(t, server, { memory: true });
  for (const name of HARD_NAMES.slice(0, 3))
    await (await scriptedTry(t, server, id, name)).finish();
  await scriptedTry(t, server, id, 'Jo');
  await page.goto(link);
  await page.locator('#name').waitFor();
  await shoot('challenge');
  await page.locator('.folder > .plain').click();
  await page.locator('.lesson > button').click();
  await tap(page, await findSuspect(page));
  await page.locator('.lesson > button').click();
  await findSuspect(page);
  await save(page, 'lesson-phone');
  await page.keyboard.press('Escape');
  await enterName(page, 'Camille');
  await play(1, 6);
  await shoot('try');
  await play(7, 18);
  await page.locator('.challenge-board li').first().waitFor();
  await shoot('try-results');
  await tv.goto(new URL(await page.locator('[aria-current] a').getAttribute('href'), link).href);
  await tv.locator('.card').first().waitFor();
  await tv.keyboard.press('ArrowRight');
  await save(tv, 'replay-tv');
  const maker = await open();
  await useKey(maker, key);
  await maker.goto(link);
  await maker.locator('#name').waitFor();
  await shoot('maker', maker);

  await page.goto(server.lan);
  await page.locator('.saved-challenges').waitFor();
  await shoot('home');
  await page.locator('.variant-chooser summary').click();
  await page.locator('#lineup').check();
  await shoot('home-variants');
  await page.locator('.folder .actions button').nth(2).click();
  await play(1, 18);
  await page.locator('.share-result a').waitFor();
  await shoot('solo');

  const code = await server.room({ pause_ms: 0, lineup: 'junior', memory: true });
  await joinRoom(page, server.lan, code, 'Camille');
  await tv.goto(`${server.lan}/tv/${code}`);
  const crowd = [];
  for (const name of HARD_NAMES.slice(0, 3))
    crowd.push(await scriptedPlayer(t, server, code, name));
  await page.locator('.settings summary').first().click();
  await page.locator('#memory').waitFor();
  await shoot('lobby');
  await save(tv, 'lobby-tv');
  await start();
  await play(1, 16);
  await crowd[0].until(({ game }) => game.races_done === 16);
  await crowd[0].win();
  await findSuspect(page, 18);
  await shoot('memory');
  await save(tv, 'memory-tv');
  await crowd[0].finish();
  await page.locator('.even-out button').waitFor();
  await shoot('lopsided');
  await page.locator('.even-out button').click();
  await page.locator('.even-out li').first().waitFor();
  await shoot('evened');
  await save(tv, 'evened-tv');
  await page.locator('.start-bar .quiet').click();
  await page.locator('.seat-settings summary').click();
  await page.locator('.seat-settings select').first().selectOption({ index: 30 });
  await start();
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await tap(page, await findSuspect(page, 1));
  await save(page, 'handicap-phone');
});
