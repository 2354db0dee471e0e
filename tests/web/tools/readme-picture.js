// Plays a scripted game through lagging links, and photographs it for the README.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findSuspect, joinRoom, openPage, SCREENS, tap } from '../rig/browser.js';
import { startProxy } from '../rig/programs.js';
import { scriptedPlayer, wanted } from '../rig/scripted-player.js';
import { runTool } from '../rig/tool.js';

await runTool(async (t, browser, server) => {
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
  const verdict = await desktop.screenshot();

  const sheet = await browser.newPage({ viewport: { width: 1280 + 450 + 16, height: 800 } });
  const image = (png) =>
    `<img style="border-radius: 14px" src="data:image/png;base64,${png.toString('base64')}">`;
  await sheet.setContent(
    `<body style="margin: 0; display: flex; gap: 16px">${image(verdict)}${image(racing)}`,
  );
  await sheet.screenshot({
    path: join(import.meta.dirname, '../../../docs/images/face-up.png'),
    omitBackground: true,
  });
});
