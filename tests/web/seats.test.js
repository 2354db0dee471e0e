// Seats and connections: reloads, second tabs, dead links, full rooms and restarts.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  answerConfirm,
  askToJoin,
  assertAccessible,
  button,
  findSuspect,
  joinRoom,
  NETWORK_ERRORS,
  sees,
  startGame,
  tap,
  winRace,
} from './rig/browser.js';
import { startProxy, startServer } from './rig/programs.js';
import { HARD_NAMES, scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();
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
  const room = await roomOfTwo(t, { server, site: proxy.lan, expected: NETWORK_ERRORS });
  await startGame(room.page);
  await findSuspect(room.page);
  return { proxy, ...room };
}

test('a phone that wakes with a dead socket is back in its seat with no tap', async (t) => {
  const { proxy, page, bob } = await duelThroughProxy(t);
  // Stop the page's timers, as in sleep, so that only waking can detect the dead socket.
  await page.clock.install();
  await bob.win();
  await findSuspect(page, 2);
  const stopClock = async () => page.clock.pauseAt(await page.evaluate(() => Date.now() + 500));
  // On a busy machine that time may already have passed, so try twice.
  await stopClock().catch(stopClock);
  await proxy.command('stall');
  await bob.win();
  await page.evaluate(() =>
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true })),
  );
  await page.clock.runFor(1000);
  await sees(page, 'Reconnecting');
  await proxy.command('cut');
  await proxy.command('resume');
  await page.clock.resume();
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await wins(page, bob);
});

test('a link that stalls with no close is noticed, said, and picked up again', async (t) => {
  const { proxy, page, bob } = await duelThroughProxy(t);
  await proxy.command('stall');
  await bob.win();
  await sees(page, 'Connection lost. Reconnecting…');
  await bob.win();
  await proxy.command('resume');
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await wins(page, bob);
});

test('a reload mid-race keeps the seat and the lockout, on a clock an hour off', async (t) => {
  const { page, bob } = await roomOfTwo(t, { settings: { lockout_ms: 10_000 } });
  await page.addInitScript(() => {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
  });
  await startGame(page);
  await tap(page, (await findSuspect(page)).wrong);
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

test('the newer tab has the seat, the older offers to play here, a third is somebody else', async (t) => {
  const { server, code, page, bob } = await roomOfTwo(t);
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

  await joinRoom(await page.context().newPage(), server.lan, code, 'Cy');
  await page.reload();
  await page.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
  await bob.until(({ players }) => players.length === 3 && players.every((it) => it.connected));
});

test('a friend who arrives mid-game is told why, watches, and is seated for the next', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  bob.send({ type: 'start' });
  await bob.race();
  await joinRoom(page, server.lan, code, 'Ana');
  await sees(page, 'You will play in the next.');
  await findSuspect(page);
  await bob.finish();
  await sees(page, /Bob.? wins!/);
  bob.send({ type: 'start' });
  await page.locator('.roster [data-mine]', { hasText: 'Ana' }).waitFor();
});

test('in a full room a friend is told so, and gets the first free seat', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const crowd = [];
  for (const name of [...HARD_NAMES, 'Bob'])
    crowd.push(await scriptedPlayer(t, server, code, name));
  await joinRoom(page, server.lan, code, 'Ana');
  await sees(page, 'The room is full.');
  crowd[3].send({ type: 'leave' });
  await page.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
  crowd[0].send({
    type: 'remove',
    player: await crowd[0].until(({ players }) => players.find(({ name }) => name === 'Ana')?.id),
  });
  await sees(page, 'The host removed you');
});

test('when a room can take no more people, a page says so and offers to watch', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  for (let n = 0; n < 64; n++) await scriptedPlayer(t, server, code, `Fan ${n}`);
  await askToJoin(page, server.lan, code, 'Ana');
  await sees(page, 'There is no place left');
  await button(page, 'Watch').click();
  await sees(page, 'Fan 7');
});

test('a tab plays on across a restart, and reloads into its seat after an upgrade', async (t) => {
  const { server, page } = await roomOfTwo(t, { expected: NETWORK_ERRORS });
  await startGame(page);
  await winRace(page, 1);
  await findSuspect(page, 2);
  await page.evaluate(() => (window.sameLoad = true));
  async function restart() {
    await server.stop();
    await sees(page, 'Reconnecting');
    await server.start();
  }
  await restart();
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await winRace(page, 2);
  await findSuspect(page, 3);
  assert(await page.evaluate(() => window.sameLoad));

  const upgraded = { headers: { 'photofinish-assets': '/assets/newer' } };
  await page.route(`${server.lan}/`, (route) => route.fulfill(upgraded));
  await Promise.all([page.waitForEvent('load'), restart()]);
  await winRace(page, 3);
  await findSuspect(page, 4);
});

test('a welcome that is lost on the way costs no second seat', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  let sockets = 0;
  await page.routeWebSocket(/ws/, (socket) => {
    const upstream = socket.connectToServer();
    if (sockets++ === 0) upstream.onMessage(() => socket.close());
  });
  await joinRoom(page, server.lan, code, 'Ana');
  assert.equal(sockets, 2);
  await bob.until(({ players }) => players[1]?.connected);
  assert.deepEqual(names(bob), ['Bob', 'Ana']);
});

test('the host gives an absent player’s seat and cards to a newcomer', async (t) => {
  const newcomer = await open(t);
  const { server, code, page, bob } = await roomOfTwo(t);
  await startGame(page);
  await bob.win();
  bob.drop();
  await askToJoin(newcomer, server.lan, code, 'Cy');
  await button(page, 'Menu').click();
  answerConfirm(page);
  await page.getByRole('button', { name: /^Give this seat to .?Cy/ }).click();
  await newcomer.getByRole('button', { name: 'held by you' }).waitFor();
});

test('a setting that is refused, or chosen offline, goes back to what the room has', async (t) => {
  const page = await open(t, { expected: NETWORK_ERRORS });
  const server = await startServer(t);
  await page.routeWebSocket(/ws/, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(text);
      if (!type.startsWith('configure')) upstream.send(text);
      else socket.send(JSON.stringify({ type: 'refused', code: 'not_now', id }));
    });
  });
  await joinRoom(page, server.lan, await server.room(), 'Ana');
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
  const { page, bob } = await roomOfTwo(t);
  answerConfirm(page);
  await button(page, 'Leave the room').click();
  await button(page, 'Play with friends').first().waitFor();
  await bob.until((view) => view.host === bob.id);
  assert.deepEqual(names(bob), ['Bob']);
});

test('somebody who only watched can take a seat', async (t) => {
  const watcher = await open(t);
  const { server, code, bob } = await roomOfTwo(t);
  await watcher.goto(`${server.lan}/r/${code}`);
  await button(watcher, 'Just watch').click();
  await button(watcher, 'Take a seat').click();
  await watcher.locator('#name').fill('Cy');
  await button(watcher, 'Join').click();
  await bob.until(({ players }) => players[2]?.name === 'Cy');
});
