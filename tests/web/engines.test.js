// Both games in Firefox and in WebKit. Every other test runs in Chromium.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { autoplay, uncovered } from './rig/dr-shark.js';
import { openEngine } from './rig/engine-page.js';
import { ENGINES } from './rig/engines.js';
import { startProxy, startServer, stopAll } from './rig/programs.js';
import { scriptedPlayer, wanted } from './rig/scripted-player.js';
import { eventually } from './rig/services.js';

const ROUND_TRIP_MS = 100;

after(stopAll);

/** Presses the wanted suspect until that race is judged, as a stall of the server runs it again. */
async function win(page, bob, race) {
  while (bob.view.game?.races_done !== race) {
    const { id } = await bob.race();
    await page.has('.clues[data-open]');
    await page.press(`.card[data-place=${placeOf(wanted(bob.view.game))}]`);
    await bob.until(({ game }) => game.race?.id !== id);
    await page.lacks('.card.pending');
  }
  return bob.view.game.last.finish[0];
}

const placeOf = (index) => `${'ABCDEF'[index % 6]}${Math.floor(index / 6) + 1}`;

async function loseLink(page, proxy) {
  await proxy.command('stall');
  await proxy.command('cut');
  await page.has('#offline p');
  await page.photograph('offline');
  await proxy.command('resume');
  await page.lacks('#offline p');
}

async function faceUp(t, page, server, proxy) {
  const code = await server.room({ pause_ms: 1000, lag_cap_ms: 1000 });
  const link = `${proxy.url}/r/${code}`;
  await page.join(link, 'Ana');
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.sent = [];
    WebSocket.prototype.send = function (text) {
      window.sent.push(JSON.parse(text).type);
      send.call(this, text);
    };
  });
  await page.photograph('lobby');
  await page.press('.start-bar .primary');
  await page.until(() => window.sent.includes('shown'));
  await page.photograph('race');
  const { player, credit_ms } = await win(page, bob, 1);
  assert.equal(player, bob.view.players[0].id);
  assert(credit_ms >= ROUND_TRIP_MS, `credited ${credit_ms} ms`);
  await page.has('.photo-finish .won');
  await page.photograph('verdict');

  await page.go(link);
  await win(page, bob, 2);
  await loseLink(page, proxy);
  await win(page, bob, 3);
  assert.equal(bob.view.players.length, 2);
}

async function drShark(t, page, server, proxy) {
  const code = await server.room({ think_s: 0, search_s: 120 }, 'dr_shark');
  const link = `${proxy.url}/r/${code}`;
  await page.join(link, 'Ana');
  const bob = autoplay(await scriptedPlayer(t, server, code, 'Bob'), 'a');
  await page.photograph('shark-lobby');
  await page.press('.start-bar .primary');
  await page.has('[data-mine][data-task=place]');
  await page.press('.lane[data-look=open]:not([data-sector=a])');
  await page.has('[data-mine][data-task=move]');
  await page.photograph('pool');
  await page.press('.lane[data-look=open][data-sector=a]');
  await page.has('.dive');
  await page.go(link);
  await page.has('.dive');
  await loseLink(page, proxy);
  await page.press('.dive');
  await page.has('button.pad');
  assert.equal(await page.evaluate(uncovered), 0);
  const lift = await page.rub('button.pad');
  await eventually('a patch', async () => (await page.evaluate(uncovered)) > 0.02);
  await page.photograph('rubbing');
  await lift();
  await page.press('.pull');
  await bob.until(({ game }) => game.search?.kept.length || game.turn.task !== 'search');
}

async function scoop(t, page, server) {
  const code = await server.room({ pace: 'together', think_s: 0, search_s: 120 }, 'dr_shark');
  await page.join(`${server.url}/r/${code}`, 'Ana');
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await page.until(() => document.querySelectorAll('.seat').length > 1);
  await page.press('.start-bar .primary');
  await page.press('.lane[data-look=open][data-sector=d]');
  bob.send({ type: 'move', sector: 'a' });
  await page.has('.scoop');
  await page.until(() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    return box('.scoop').height > 200 && box('.scoop').bottom <= box('.risk').top;
  });
}

for (const [name, { skip }] of Object.entries(ENGINES)) {
  test(
    `${name} plays both games, through a reload and a lost link`,
    { skip: skip() },
    async (t) => {
      const page = await openEngine(t, name, process.env.SCREENSHOTS);
      const server = await startServer(t);
      const proxy = await startProxy(t, server, ROUND_TRIP_MS);
      try {
        await faceUp(t, page, server, proxy);
        await drShark(t, page, server, proxy);
        await scoop(t, page, server);
      } finally {
        await page.photograph('last');
      }
      await page.assertNoErrors();
    },
  );
}
