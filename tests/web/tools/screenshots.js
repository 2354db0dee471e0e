// Photographs every screen at every size, with a full room: node tools/screenshots.js FOLDER [fr]

import { join } from 'node:path';
import { findSuspect, joinRoom, NETWORK_ERRORS, openPage, SCREENS, tap } from '../rig/browser.js';
import { HARD_NAMES, scriptedPlayer } from '../rig/scripted-player.js';
import { runTool } from '../rig/tool.js';

const [folder = 'screenshots', locale = 'en'] = process.argv.slice(2);

await runTool(async (t, browser, server) => {
  const page = await openPage(t, browser, {
    locale,
    expected: NETWORK_ERRORS,
    reducedMotion: 'reduce',
  });
  async function shoot(name) {
    for (const [size, { viewport }] of Object.entries(SCREENS).reverse()) {
      await page.setViewportSize(viewport);
      await page.screenshot({
        path: join(folder, `${name}-${size}-${locale}.png`),
        fullPage: true,
      });
    }
  }

  await page.goto(server.lan);
  await page.locator('.line-up').waitFor();
  await shoot('home');
  await page.goto(`${server.lan}/r/AAAAA`);
  await page.locator('#code').waitFor();
  await shoot('missing');
  const code = await server.room({ pause_ms: 0, lockout_ms: 10_000 });
  await page.goto(`${server.lan}/r/${code}`);
  await page.locator('#name').waitFor();
  await shoot('join');
  await joinRoom(page, server.lan, code, 'Camille');
  await shoot('lobby');
  const crowd = [];
  for (const name of HARD_NAMES) crowd.push(await scriptedPlayer(t, server, code, name));
  await page.locator('.settings summary').first().click();
  await page.locator('.lesson > button').click();
  await tap(page, await findSuspect(page));
  await shoot('full-lobby');

  await page.locator('.start-bar .primary').click();
  await findSuspect(page);
  await shoot('first-race');
  for (let race = 1; race < 20; race++) {
    if (race % 4 === 0) await tap(page, await findSuspect(page, race));
    else await crowd[race % 5].claim();
    await Promise.all(crowd.map((player) => player.until((view) => view.game.races_done === race)));
  }
  for (const player of crowd.slice(1)) await player.claim({ wrongly: true });
  await tap(page, (await findSuspect(page, 20)).wrong);
  await page.locator('.board.locked').waitFor();
  await shoot('locked-out');
  await crowd[0].win();
  await findSuspect(page, 21);
  await shoot('race');
  await page.locator('.bar button').first().click();
  await shoot('menu');
  await page.keyboard.press('Escape');
  await crowd[3].finish();
  await page.locator('.results').waitFor();
  await shoot('results');

  await page.locator('.start-bar .quiet').click();
  await page.locator('.settings summary').first().click();
  await page.locator('#pause_ms').fill('4000');
  await page.locator('#next_clue').selectOption('winner');
  await page.locator('.start-bar .primary').click();
  await page.locator('.face-up').waitFor();
  await shoot('countdown');
  await tap(page, await findSuspect(page));
  await page.locator('.call-banner').waitFor();
  await crowd[0].until((view) => view.game.last);
  await shoot('verdict');
});
