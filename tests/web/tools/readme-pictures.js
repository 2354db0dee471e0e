// Plays both games, and photographs them for the README: node tools/readme-pictures.js

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findSuspect, joinRoom, openPage, SCREENS, tap } from '../rig/browser.js';
import { autoplay, circle, playToEnd, press, rub } from '../rig/dr-shark.js';
import { startProxy } from '../rig/programs.js';
import { scriptedPlayer, wanted } from '../rig/scripted-player.js';
import { runTool } from '../rig/tool.js';

/** A steal, and a race on a phone. The players' links lag. */
async function faceUp(t, browser, server) {
  const code = await server.room({ pause_ms: 1500 });
  const desktop = await openPage(t, browser, { ...SCREENS.desktop, reducedMotion: 'reduce' });
  const phone = await openPage(t, browser, { locale: 'fr', deviceScaleFactor: 1.25 });
  await joinRoom(desktop, (await startProxy(t, server, 12)).lan, code, 'Ana');
  await joinRoom(phone, (await startProxy(t, server, 60)).lan, code, 'Zoé');
  const far = await scriptedPlayer(t, await startProxy(t, server, 150), code, 'Malik');
  const near = await scriptedPlayer(t, server, code, 'Mamie');
  await desktop.locator('.start-bar .primary').click();

  const claim = {
    Ana: (race) => findSuspect(desktop, race).then(({ x, y }) => desktop.mouse.click(x, y)),
    Zoé: (race) => findSuspect(phone, race).then((card) => tap(phone, card)),
    Malik: () => far.claim(),
    Mamie: () => near.claim(),
  };
  const open = (race) => near.until(({ game }) => game?.races_done === race - 1 && game.race);
  let race = 1;
  for (; ; race++) {
    await open(race);
    const { holder } = near.view.game.suspects[wanted(near.view.game)];
    if (race > 16 && holder && holder !== far.id) break;
    if (race > 15) await sleep(900);
    await Object.values(claim)[race % 4](race);
  }

  // A steal, in which the slow link's claim is the quicker and arrives second.
  const racing = await phone.screenshot();
  const [id, suspect] = [(await open(race)).id, wanted(near.view.game)];
  await sleep(600);
  const sent = (player, delay) =>
    sleep(delay).then(() => player.send({ type: 'claim', race: id, suspect }));
  await Promise.all([sent(near, 25), sent(far, 75)]);
  await desktop.locator('.call-banner').waitFor();
  return [await desktop.screenshot(), racing];
}

/** Four steps of a game in turns, on a phone. */
async function drShark(t, browser, server) {
  const code = await server.room({ search_s: 60, think_s: 0, rounds: 5 }, 'dr_shark');
  const phone = await openPage(t, browser, { reducedMotion: 'reduce', deviceScaleFactor: 1.25 });
  await joinRoom(phone, server.lan, code, 'Camille');
  autoplay(await scriptedPlayer(t, server, code, 'Malik'), 'ade');
  await press(phone, '.start-bar .primary');
  await phone.locator('.dr-shark').waitFor();

  const watcher = await scriptedPlayer(t, server, code, null);
  const shots = {};
  await playToEnd({ Camille: phone }, watcher, {
    sector: (free, task) => (task === 'place' ? 'e' : 'deade'[watcher.view.game.round - 1]),
    // A later picture of a step replaces an earlier one, so the dossiers are not empty.
    async pause(step) {
      if (!['move', 'blind-a', 'sort', 'heap'].includes(step)) return;
      if (step === 'move') {
        await phone.locator('[data-mine][data-task=move]').waitFor();
        await phone.keyboard.press('Escape');
      }
      const isBlind = step === 'blind-a';
      const lift = isBlind && (await rub(phone, 'button.pad', circle(0.27, 30), { lift: false }));
      shots[step] = await phone.screenshot();
      if (lift) await lift();
    },
  });
  return [shots.move, shots['blind-a'], shots.sort, shots.heap];
}

await runTool(async (t, browser, server) => {
  for (const [name, play] of Object.entries({ 'dr-shark': drShark, 'face-up': faceUp })) {
    const shots = await play(t, browser, server);
    if (shots.includes(undefined))
      throw new Error('A shark came before its picture. Run it again.');
    const images = shots.map(
      (png) => `<img src="data:image/png;base64,${png.toString('base64')}">`,
    );
    const sheet = await browser.newPage({ viewport: { width: 2000, height: 800 } });
    await sheet.setContent(
      `<body style="margin: 0; display: flex; gap: 12px; width: max-content">${images.join('')}`,
    );
    const path = join(import.meta.dirname, `../../../docs/images/${name}.jpg`);
    await sheet.locator('body').screenshot({ path, quality: 70 });
  }
});
