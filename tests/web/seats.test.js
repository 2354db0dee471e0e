// Seats and connections: what a game night does to a browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  knock,
  NETWORK_ERRORS,
  search,
  sees,
  sitDown,
  tap,
  winRace,
} from './rig/browser.js';
import { startProxy, startServer } from './rig/programs.js';
import { CROWD, puppet } from './rig/puppet.js';
import { suite } from './rig/suite.js';

const { open, duel } = suite();
const start = (page) => button(page, 'Start the game').click();
const names = ({ view }) => view.players.map(({ name }) => name);

async function wins(page, bob) {
  const done = bob.view.game.races_done;
  await winRace(page, done + 1);
  await bob.until(({ game }) => game.races_done > done);
  assert.equal(bob.view.game.last.winner, bob.view.players[0].id);
}

async function duelThroughProxy(t) {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const room = await duel(t, { server, site: proxy.lan, expected: NETWORK_ERRORS });
  await start(room.page);
  await search(room.page);
  return { proxy, ...room };
}

test('S1: a phone that wakes with a dead socket is back in its seat with no tap', async (t) => {
  const { proxy, page, bob } = await duelThroughProxy(t);
  // Its timers stand still, as in sleep, so only the waking can find the socket dead.
  await page.clock.install();
  await bob.win();
  await search(page, 2);
  const stopClock = async () => page.clock.pauseAt(await page.evaluate(() => Date.now() + 500));
  // It refuses a moment that has gone by, as this one can on a busy machine.
  await stopClock().catch(stopClock);
  await proxy.order('stall');
  await bob.win();
  await page.evaluate(() =>
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true })),
  );
  await page.clock.runFor(1000);
  await sees(page, 'Reconnecting');
  await proxy.order('cut');
  await proxy.order('resume');
  await page.clock.resume();
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await wins(page, bob);
});

test('S2: a link that stalls with no close is noticed, said, and picked up again', async (t) => {
  const { proxy, page, bob } = await duelThroughProxy(t);
  await proxy.order('stall');
  await bob.win();
  await sees(page, 'Connection lost. Reconnecting…');
  await bob.win();
  await proxy.order('resume');
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await wins(page, bob);
});

test('S3, S5, S10: a reload mid-race keeps the seat and the lockout, on a clock an hour off', async (t) => {
  const { page, bob } = await duel(t, { settings: { lockout_ms: 10_000 } });
  await page.addInitScript(() => {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
  });
  await start(page);
  await tap(page, (await search(page)).wrong);
  await sees(page, /Wait [1-9]\ss/);
  await page.reload();
  await sees(page, /Wait [1-9]\ss/);
  assert.equal(await page.locator('.board.locked .card.wrong').count(), 1);
  await bob.win();
  await wins(page, bob);
  assert.deepEqual(
    bob.view.players.map(({ connected }) => connected),
    [true, true],
  );
});

test('S4: the newer tab has the seat, the older offers to play here, a third is somebody else', async (t) => {
  const { server, code, page, bob } = await duel(t);
  const newer = await page.context().newPage();
  await newer.goto(page.url());
  await newer.getByRole('button', { name: /^Continue as .?Ana/ }).click();
  await sees(page, 'You are playing somewhere else');
  let sockets = 0;
  page.on('websocket', () => sockets++);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await assertAccessible(page);
  await button(page, 'Play here').click();
  await sees(newer, 'You are playing somewhere else');
  assert.equal(sockets, 1);

  await sitDown(await page.context().newPage(), server.lan, code, 'Cy');
  await page.reload();
  await page.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
  await bob.until(({ players }) => players.length === 3 && players.every((it) => it.connected));
});

test('S7: a friend who arrives mid-game is told why, watches, and is seated for the next', async (t) => {
  const page = await open(t);
  const server = await startServer(t);
  const code = await server.room({ pause_ms: 0 });
  const bob = await puppet(t, server, code, 'Bob');
  bob.send({ type: 'start' });
  await bob.race();
  await sitDown(page, server.lan, code, 'Ana');
  await sees(page, 'You will play in the next.');
  await search(page);
  await bob.finish();
  await sees(page, /Bob.? wins!/);
  bob.send({ type: 'start' });
  await page.locator('.roster [data-mine]', { hasText: 'Ana' }).waitFor();
});

test('S7: in a full room a friend is told so, and gets the first free seat', async (t) => {
  const page = await open(t);
  const server = await startServer(t);
  const code = await server.room();
  const crowd = [];
  for (const name of [...CROWD, 'Bob']) crowd.push(await puppet(t, server, code, name));
  await sitDown(page, server.lan, code, 'Ana');
  await sees(page, 'The room is full.');
  crowd[3].send({ type: 'leave' });
  await page.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
  crowd[0].send({
    type: 'remove',
    player: await crowd[0].until(({ players }) => players.find(({ name }) => name === 'Ana')?.id),
  });
  await sees(page, 'The host removed you');
});

test('S7: when even the queue for seats is full, a page says so and offers to watch', async (t) => {
  const page = await open(t);
  const server = await startServer(t);
  const code = await server.room();
  for (let n = 0; n < 8 + 16; n++) await puppet(t, server, code, `Fan ${n}`);
  await knock(page, server.lan, code, 'Ana');
  await sees(page, 'There is no place left');
  await button(page, 'Watch').click();
  await sees(page, 'Fan 7');
});

test('S13: a tab plays on across a restart, and reloads into its seat after an upgrade', async (t) => {
  const { server, page } = await duel(t, { expected: NETWORK_ERRORS });
  await start(page);
  await winRace(page, 1);
  await search(page, 2);
  await page.evaluate(() => (window.sameLoad = true));
  async function restart() {
    await server.stop();
    await sees(page, 'Reconnecting');
    await server.start();
  }
  await restart();
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await winRace(page, 2);
  await search(page, 3);
  assert(await page.evaluate(() => window.sameLoad));

  const upgraded = { headers: { 'photofinish-assets': '/assets/newer' } };
  await page.route(`${server.lan}/`, (route) => route.fulfill(upgraded));
  await Promise.all([page.waitForEvent('load'), restart()]);
  await winRace(page, 3);
  await search(page, 4);
});

test('S14: a welcome that is lost on the way costs no second seat', async (t) => {
  const page = await open(t);
  const server = await startServer(t);
  const code = await server.room();
  const bob = await puppet(t, server, code, 'Bob');
  let sockets = 0;
  await page.routeWebSocket(/ws/, (socket) => {
    const wire = socket.connectToServer();
    if (sockets++ === 0) wire.onMessage(() => socket.close());
  });
  await sitDown(page, server.lan, code, 'Ana');
  assert.equal(sockets, 2);
  await bob.until(({ players }) => players[1]?.connected);
  assert.deepEqual(names(bob), ['Bob', 'Ana']);
});

test('S14: the host gives an absent player’s seat and cards to a newcomer', async (t) => {
  const newcomer = await open(t);
  const { server, code, page, bob } = await duel(t);
  await start(page);
  await bob.win();
  bob.drop();
  await knock(newcomer, server.lan, code, 'Cy');
  await button(page, 'Menu').click();
  await page.getByRole('button', { name: /^Give this seat to .?Cy/ }).click();
  await newcomer.getByRole('button', { name: 'held by you' }).waitFor();
});

test('a setting that is refused, or chosen offline, goes back to what the room has', async (t) => {
  const page = await open(t, { expected: NETWORK_ERRORS });
  const server = await startServer(t);
  await page.routeWebSocket(/ws/, (socket) => {
    const wire = socket.connectToServer();
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(text);
      if (!type.startsWith('configure')) wire.send(text);
      else socket.send(JSON.stringify({ type: 'refused', code: 'not_now', id }));
    });
  });
  await sitDown(page, server.lan, await server.room(), 'Ana');
  for (const summary of await page.locator('.settings summary').all()) await summary.click();
  async function assertPutBack() {
    for (const selector of ['#game', '#next_clue', '.seat-settings select']) {
      await page.locator(selector).selectOption({ index: 1 });
      await page.waitForFunction((it) => document.querySelector(it).selectedIndex === 0, selector);
    }
  }
  await assertPutBack();
  await sees(page, 'That cannot be done just now.');
  await server.stop();
  await sees(page, 'Reconnecting');
  await assertPutBack();
});

test('leaving frees the seat and leads home', async (t) => {
  const { page, bob } = await duel(t);
  await button(page, 'Leave the room').click();
  await button(page, 'Play with friends').first().waitFor();
  await bob.until((view) => view.host === bob.id);
  assert.deepEqual(names(bob), ['Bob']);
});

test('somebody who only watched can take a seat', async (t) => {
  const watcher = await open(t);
  const { server, code, bob } = await duel(t);
  await watcher.goto(`${server.lan}/r/${code}`);
  await button(watcher, 'Just watch').click();
  await button(watcher, 'Take a seat').click();
  await watcher.locator('#name').fill('Cy');
  await button(watcher, 'Join').click();
  await bob.until(({ players }) => players[2]?.name === 'Cy');
});
