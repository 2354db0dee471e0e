// Photographs an evening: node tools/night-screenshots.js FOLDER [fr] [PLAYERS]

import { join } from 'node:path';
import { findSuspect, joinRoom, openPage, SCREENS, tap, TV } from '../rig/browser.js';
import { autoplay } from '../rig/dr-shark.js';
import { HARD_NAMES, scriptedPlayer } from '../rig/scripted-player.js';
import { runTool } from '../rig/tool.js';

const [folder = 'screenshots', locale = 'en', players = '4'] = process.argv.slice(2);
const { phone, landscape, desktop } = SCREENS;

await runTool(async (t, browser, server) => {
  const open = (options) => openPage(t, browser, { locale, reducedMotion: 'reduce', ...options });
  const [page, tv] = [await open(), await open(TV)];
  const save = (page, name, fullPage) =>
    page.screenshot({ path: join(folder, `${name}-${locale}.png`), fullPage });
  async function shoot(name, sizes = { phone }, fullPage = false) {
    for (const [size, { viewport }] of Object.entries(sizes)) {
      await page.setViewportSize(viewport);
      await save(page, `${name}-${size}`, fullPage);
    }
  }
  const everywhere = { desktop, landscape, phone };

  const code = await server.room({ pause_ms: 0, lockout_ms: 10_000 });
  await joinRoom(page, server.lan, code, 'Camille');
  const crowd = [];
  const names = ['Zoé', 'Mamie Jeanne', 'Hugo', ...HARD_NAMES.slice(0, 3), 'Jo'];
  for (const name of names.slice(0, players - 1))
    crowd.push(await scriptedPlayer(t, server, code, name));
  const [zoe, granny] = crowd;
  await tv.goto(`${server.lan}/tv/${code}`);
  await tv.locator('.qr').waitFor();
  await page.locator('.seat-settings summary').click();
  await page.locator('.seat-settings select').nth(2).selectOption({ index: 5 });
  granny.send({ type: 'chat', text: 'On commence ? Je vous préviens, je me suis entraînée.' });
  zoe.send({ type: 'react', reaction: 'laugh' });
  await tv.locator('.chat-message').waitFor();
  await save(tv, 'tv-lobby');
  await page.locator('.seat-settings summary').click();
  await shoot('lobby', { desktop, phone }, true);

  await page.locator('.start-bar .primary').click();
  for (let race = 0; race < 12; race++) {
    await crowd[race % crowd.length].until(({ game }) => game?.races_done === race);
    await crowd[race % crowd.length].win();
  }
  await tap(page, (await findSuspect(page, 13)).wrong);
  for (const player of crowd.slice(1)) await player.claim({ wrongly: true });
  await zoe.until(({ game }) => game.detectives.filter((it) => !it.locked_until).length === 1);
  await zoe.win();
  granny.send({ type: 'chat', text: 'Mais je l’avais vu avant toi, celui-là !' });
  await tv.locator('.chat-message .chat-text').waitFor();
  await shoot('race', everywhere);
  await save(tv, 'tv-race');
  await page.locator('.bar > button:has(+ button + .chat-bar)').click();
  await shoot('react', everywhere);
  await page.locator('.chat-bar .reactions button').last().click();
  await page.keyboard.insertText('Trop lente ! '.repeat(30));
  await page.keyboard.press('Enter');
  await page.locator('.chat-bar .error:not(:empty)').waitFor();
  await shoot('write', everywhere);
  await page.locator('.chat-bar input').fill('');
  await page.keyboard.press('Escape');
  crowd.pop().drop();
  await page.locator('.needs-attention').click();
  await shoot('menu');
  await page.keyboard.press('Escape');
  await page.locator('.title-area + button').click();
  await tv.locator('.pause-overlay .sheet').waitFor();
  await shoot('pause');
  await save(tv, 'tv-pause');
  await page.locator('.pause-overlay .primary').click();
  await zoe.finish();
  const replays = { 'face-up': zoe.view.replay };
  await page.locator('.standings').waitFor();
  await shoot('results', { desktop, phone }, true);
  await save(tv, 'tv-results');

  // Only scripted players play Dr. Shark, because they are quick.
  for (const extra of crowd.splice(6)) extra.send({ type: 'leave' });
  await page.locator('.leave').click();
  await zoe.until((view) => view.host === zoe.id);
  for (const { id } of zoe.view.players.filter((it) => !it.connected))
    zoe.send({ type: 'remove', player: id });
  zoe.send({ type: 'lobby' });
  zoe.send({ type: 'configure', game: 'dr_shark', settings: { rounds: 5 } });
  await tv.locator('.forecast h2').waitFor();
  await tv.locator('.bar button').first().click();
  await save(tv, 'tv-hidden');
  await tv.locator('.bar button').first().click();
  const taken = new Set();
  async function photograph({ round, search }) {
    const name = search ? `tv-dive-${search.sector < 'd' ? 'blind' : search.sector}` : 'tv-pool';
    if (round < 4 || taken.has(name)) return;
    taken.add(name);
    await tv.locator('.news, .covered').waitFor({ state: 'detached' });
    await save(tv, name);
  }
  for (const spy of crowd) {
    autoplay({ ...spy, send: (move) => photograph(spy.view.game).then(() => spy.send(move)) });
  }
  zoe.send({ type: 'start' });
  await zoe.until(({ game }) => game?.round === 4);
  await zoe.until(({ game }) => game.round === 5);
  replays['dr-shark'] = await zoe.until((view) => view.replay);
  await tv.locator('.shark-results').waitFor();
  await save(tv, 'tv-debrief');

  for (const [game, id] of Object.entries(replays)) {
    await page.goto(`${server.lan}/replay/${id}`);
    await page.locator('.replay-controls').waitFor();
    for (let step = 0; step < 7; step++) await page.keyboard.press('ArrowRight');
    await shoot(`replay-${game}`, everywhere);
    await page.locator('.replay-controls input').press('End');
    await shoot(`replay-${game}-end`, { desktop, phone });
  }
});
