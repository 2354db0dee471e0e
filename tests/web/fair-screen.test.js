// The page's part in fair races: its echoes, and how the photo finish explains a verdict.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  findSuspect,
  joinRoom,
  SCREENS,
  sees,
  startGame,
  winRace,
} from './rig/browser.js';
import { boxes } from './rig/observe.js';
import { startProxy } from './rig/programs.js';
import { HARD_NAMES, scriptedPlayer } from './rig/scripted-player.js';
import { stageViews } from './rig/staged-views.js';
import { suite } from './rig/suite.js';

const { emptyRoom } = suite();

/** A room of two whose page lists what it sends in `sent`, and can have its frames held back. */
async function watchedRoom(t) {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 600 } });
  await page.addInitScript(() => {
    window.sent = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      window.sent.push(JSON.parse(text));
      send.call(this, text);
    };
    const frame = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (window.held ? window.held.push(draw) : frame(draw));
  });
  await joinRoom(page, server.lan, code, 'Ana');
  const sent = (...types) =>
    page.evaluate((types) => window.sent.filter(({ type }) => types.includes(type)), types);
  return { page, sent, bob: await scriptedPlayer(t, server, code, 'Bob') };
}

test('the page answers echoes, and reports each race once, before its claim', async (t) => {
  const { page, sent } = await watchedRoom(t);
  assert.equal((await sent('join'))[0].screen, true);
  await page.waitForFunction(() => window.sent.some(({ type, n }) => type === 'echo' && n >= 0));
  await startGame(page);
  await winRace(page, 1);
  await findSuspect(page, 2);
  await button(page, 'Menu').click();
  await button(page, 'Français').click();
  await sees(page, 'Trouvez ce suspect');
  await winRace(page, 2);
  const all = await sent('shown', 'claim');
  for (const { race } of await sent('claim')) {
    const types = all.filter((it) => it.race === race).map(({ type }) => type);
    assert.match(types.join(), /^shown(,claim)+$/);
  }
});

test('clues that are not painted are not reported, until they are or a press comes', async (t) => {
  const { page, sent, bob } = await watchedRoom(t);
  const opened = () =>
    page.waitForFunction(() => document.querySelector('.clues[data-open]'), null, { polling: 20 });
  await startGame(page);
  await page.evaluate(() => (window.held = []));
  const { id } = await bob.race();
  await opened();
  assert.deepEqual(await sent('shown'), []);

  // The tab is hidden between a frame and its report.
  const stillWaits = await page.evaluate(async () => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    window.held.splice(0).forEach((draw) => draw());
    while (window.held.length === 0 && !window.sent.some(({ type }) => type === 'shown'))
      await new Promise((resolve) => setTimeout(resolve));
    delete document.hidden;
    return !window.sent.some(({ type }) => type === 'shown');
  });
  assert(stillWaits);

  await page.locator('.card').first().dispatchEvent('pointerdown', { button: 0 });
  const order = (await sent('shown', 'claim')).map(({ type, race }) => `${type} ${race}`);
  assert.deepEqual(order, [`shown ${id}`, `claim ${id}`]);
});

test('the photo finish says why a later tap won, and marks odd credits', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 10_000 } });
  const stage = await stageViews(page);
  await joinRoom(page, server.lan, code, 'Ana');
  const others = [];
  for (const name of HARD_NAMES) others.push(await scriptedPlayer(t, server, code, name));
  await startGame(page);
  await others[0].win();
  await page.locator('.photo-finish .won').waitFor();
  await button(page, 'Pause').click();
  await page.locator('.pause-overlay .sheet').waitFor();
  const { players } = others[0].view;
  const lane = (figures, at) => ({
    player: players[at].id,
    placing: at ? 'beaten' : 'won',
    reaction_ms: 500 + 20 * at,
    credit_ms: 10,
    handicap_ms: 0,
    ...figures,
  });
  async function note(...lanes) {
    await stage({ '/game/last/finish': lanes.map(lane) });
    return (await page.locator('.photo-finish .why').allTextContents()).join();
  }
  assert.equal(await note({}, {}), '');
  assert.equal(await note({ credit_ms: 150 }), '');
  assert.equal(await note({ credit_ms: 150 }, { placing: 'wrong' }), '');
  assert.match(await note({ credit_ms: 150 }, {}), /Lag made that tap arrive 120\sms later/);
  assert.match(await note({}, { handicap_ms: 500 }), /its handicap was added/);
  assert.match(await note({}, { credit_ms: 400, capped: true }), /^\+ Lag over the room’s cap/);
  await sees(page, 'lag 400+');
  assert.match(await note({}, { credit_ms: 250, unusual: true }), /^↑ Far more lag/);
  await sees(page, 'lag 250↑');
  await assertAccessible(page);

  for (const [name, { viewport }] of Object.entries(SCREENS)) {
    await page.setViewportSize(viewport);
    for (const count of [2, 5, 8]) {
      await note({ credit_ms: 400, capped: true }, ...Array(count - 1).fill({}));
      const [[panel], [why], lanes] = await Promise.all(
        ['', '.why', 'li'].map((part) => boxes(page, `.photo-finish ${part}`)),
      );
      assert(why.bottom <= panel.bottom && lanes.at(-1).bottom <= why.top + 1, `${name}, ${count}`);
    }
  }
});

test('the lobby offers a cap for the slowest of links', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  await joinRoom(page, server.lan, code, 'Ana');
  const far = await scriptedPlayer(t, await startProxy(t, server, 1100), code, 'Far');
  await page.getByRole('button', { name: /^Allow 1\D?000\sms/ }).click();
  await far.until((view) => view.setup.settings.lag_cap_ms === 1000);
});
