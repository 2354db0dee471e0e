// Photographs the screens in another engine: node tools/engine-screenshots.js FOLDER Firefox|WebKit

import { setTimeout as sleep } from 'node:timers/promises';
import { NARROW, openEngine } from '../rig/engine-page.js';
import { startServer } from '../rig/programs.js';
import { scriptedPlayer } from '../rig/scripted-player.js';
import { withCleanups } from '../rig/tool.js';

const [folder = 'screenshots', engine = 'WebKit'] = process.argv.slice(2);
const [WIDE, TV] = [
  { width: 1280, height: 800 },
  { width: 1920, height: 1080 },
];

await withCleanups(async (t) => {
  const page = await openEngine(t, engine, folder);
  // On loopback the page shows no link unless the server has another address.
  const server = await startServer(t, '--public-url', 'https://games.example.org');
  async function shoot(name, selector, sizes = [WIDE, NARROW]) {
    for (const size of sizes) {
      await page.resize(size);
      await page.has(selector);
      await sleep(500);
      await page.photograph(`${name}-${size.width}`);
    }
  }
  async function visit(name, path, selector, sizes) {
    await page.go(server.url + path);
    await shoot(name, selector, sizes);
  }
  async function room(settings, game) {
    const code = await server.room(settings, game);
    await page.join(`${server.url}/r/${code}`, 'Camille');
    const rivals = [];
    for (const name of ['Zoé', 'Mamie Jeanne'])
      rivals.push(await scriptedPlayer(t, server, code, name));
    async function onTv(name, selector) {
      await visit(`tv-${name}`, `/tv/${code}`, selector, [TV]);
      await page.resize(NARROW);
      await page.go(`${server.url}/r/${code}`);
    }
    return { rivals, onTv };
  }

  async function faceUp() {
    const { rivals, onTv } = await room({ pause_ms: 0 });
    const [zoe] = rivals;
    await shoot('lobby', '.lobby');
    await onTv('lobby', '.qr');
    await page.press('.lesson > button');
    await shoot('lesson', '.card', [NARROW]);
    await page.press('.seat-settings summary');
    await page.evaluate(() => document.querySelector('.seat-settings').scrollIntoView());
    await shoot('seat', '.seat-settings[open]', [NARROW]);
    await page.press('.start-bar .primary');
    for (let race = 0; race < 9; race++) {
      await rivals[race % 2].until(({ game }) => game?.races_done === race);
      await rivals[race % 2].win();
    }
    await shoot('race', '.clues[data-open]');
    await onTv('race', '.clues[data-open]');
    await page.press('.bar button', 'Menu');
    await shoot('menu', 'dialog[open]', [NARROW]);
    await zoe.finish();
    await shoot('results', '.standings');
    await page.press('.leave button', 'This room');
    await page.press('dialog[open] summary');
    await shoot('history', 'dialog[open]');
    await onTv('results', '.standings');
    await visit('replay', `/replay/${zoe.view.replay}`, '.replay-controls');
  }

  async function drShark() {
    const settings = { pace: 'together', think_s: 0, search_s: 120, rounds: 3 };
    const { rivals, onTv } = await room(settings, 'dr_shark');
    const [zoe] = rivals;
    await page.press('.practice > button');
    await shoot('practice', '.practice-pool:not([hidden])');
    await page.press('.start-bar .primary');
    await shoot('pool', '.lane[data-look=open]');
    const rounds = { ade: '.blind', dea: '.grab', eab: '.heap-pieces' };
    for (const [[sector, ...others], selector] of Object.entries(rounds)) {
      for (const [at, spy] of rivals.entries()) {
        await spy.until(({ me }) => me.game?.can.includes('move'));
        spy.send({ type: 'move', sector: others[at] });
      }
      await page.press(`.lane[data-look=open][data-sector=${sector}]`);
      await shoot(`dive-${sector}`, selector);
      if (sector === 'a') await onTv('divers', '.diver');
      if (sector === 'd') await page.press('.grab').then(() => shoot('sort', '.pile'));
      for (const spy of rivals) spy.send({ type: 'surface' });
      await page.press('.surface');
      await page.press('.surface[data-asking]');
      if (sector === 'a') await shoot('hauls', '.hauls');
    }
    await shoot('debrief', '.shark-results');
    await visit('shark-replay', `/replay/${zoe.view.replay}`, '.replay-controls');
  }

  try {
    await visit('home', '/', '.line-up');
    await faceUp();
    await drShark();
    await page.assertNoErrors();
  } finally {
    await page.photograph('last');
  }
});
