// Host links, by which the server's operator makes somebody a room's host.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  answerConfirm,
  assertAccessible,
  button,
  enterName,
  joinRoom,
  sees,
} from './rig/browser.js';
import { assertInvites } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { HARD_NAMES, scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open } = suite();
const hostName = ({ players, host }) => players.find(({ id }) => id === host).name;

/** A room that Bob hosts. */
async function bobsRoom(t, game) {
  const server = await startServer(t);
  const code = await server.room({}, game);
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  return { server, code, bob, address: `${server.lan}/r/${code}` };
}

test('a host link outlasts a reload and a taken name, passes the lock, and works once', async (t) => {
  const [page, other] = [await open(t, { deviceScaleFactor: 2 }), await open(t, { locale: 'fr' })];
  const { server, code, bob, address } = await bobsRoom(t);
  bob.send({ type: 'lock', locked: true });
  await bob.until(({ locked }) => locked);
  const link = await server.hostLink(code);
  await page.goto(link);
  await sees(page, 'This link makes you the host. To take back an absent player’s seat');
  assert.equal(page.url(), address);
  await assertAccessible(page);
  await page.reload();
  await enterName(page, 'Bob');
  await sees(page, 'Somebody here has that name.');
  await sees(page, 'This link makes you the host.');
  await enterName(page, 'Ana');
  await sees(page, 'You are now the host.');
  await bob.until((view) => hostName(view) === 'Ana');
  await assertInvites(page, address);
  const traces = await page.evaluate(() =>
    JSON.stringify([document.body.innerHTML, { ...localStorage }, { ...sessionStorage }]),
  );
  assert(!traces.includes(link.split('=')[1]));

  await button(page, 'Unlock the room').click();
  await other.goto(link);
  await sees(other, 'Ce lien fait de vous l’hôte.');
  await enterName(other, 'Cy');
  await sees(other, 'Ce lien d’hôte a déjà servi');
  await bob.until(({ players }) => players.length === 3);
  assert.equal(hostName(bob.view), 'Ana');
});

test('a host link works in a tab that is already seated, and a bad one costs no seat', async (t) => {
  // A link may be opened while the one before is still connecting, which the browser logs.
  const page = await open(t, { expected: /closed before the connection is established/ });
  const { server, code, bob, address } = await bobsRoom(t);
  await joinRoom(page, server.lan, code, 'Ana');
  await page.evaluate(() => (window.sameLoad = true));
  await page.goto(`${address}#host=0123`);
  await sees(page, 'This host link is incomplete');
  await page.goto(`${address}#host=${'0'.repeat(32)}`);
  await sees(page, 'This host link was already used');
  await page.goto(await server.hostLink(code));
  await page.locator('.seat', { hasText: /Ana\s*youhost/ }).waitFor();
  await bob.until((view) => hostName(view) === 'Ana');
  assert.equal(bob.view.players.length, 2);
  assert.equal(page.url(), address);
  assert(await page.evaluate(() => window.sameLoad));
});

test('a host link asks a watcher for a name, and offers a new tab the browser’s seat', async (t) => {
  const [page, watcher] = [await open(t), await open(t)];
  const { server, code, bob, address } = await bobsRoom(t);
  await watcher.goto(address);
  await button(watcher, 'Just watch').click();
  await watcher.locator('.lobby').waitFor();
  await watcher.goto(await server.hostLink(code));
  await enterName(watcher, 'Cy');
  await bob.until((view) => hostName(view) === 'Cy');

  await joinRoom(page, server.lan, code, 'Ana');
  const tab = await page.context().newPage();
  await tab.goto(server.lan);
  await tab.getByLabel('Got a code?').fill(await server.hostLink(code));
  await tab.keyboard.press('Enter');
  await tab.getByRole('button', { name: /^Continue as .?Ana/ }).click();
  await bob.until((view) => hostName(view) === 'Ana');
  assert.equal(bob.view.players.length, 3);
});

test('in a full room, a host link makes one the absent player whose name is typed', async (t) => {
  const page = await open(t);
  const { server, code, bob } = await bobsRoom(t);
  let jo;
  for (const name of HARD_NAMES) jo = await scriptedPlayer(t, server, code, name);
  jo.drop();
  await bob.until(({ players }) => players[7]?.connected === false);
  await page.goto(await server.hostLink(code));
  await enterName(page, 'Jo');
  await bob.until(({ host }) => host === jo.id);
  await page.locator('.seat', { hasText: /Jo\s*youhost/ }).waitFor();
  assert.equal(bob.view.people.length, 8);
});

for (const [game, board] of Object.entries({ face_up: '.board', dr_shark: '.lanes' })) {
  test(`${game}: a host who arrives during a game watches it, and plays in the next`, async (t) => {
    const page = await open(t);
    const { server, code, bob } = await bobsRoom(t, game);
    await scriptedPlayer(t, server, code, 'Cy');
    bob.send({ type: 'start' });
    await bob.until(({ phase }) => phase === 'playing');
    await page.goto(await server.hostLink(code));
    await enterName(page, 'Ana');
    await sees(page, 'A game is under way. You will play in the next.');
    await page.locator(board).waitFor();
    await button(page, 'Pause').click();
    answerConfirm(page);
    await button(page, 'End the game').click();
    await button(page, 'Rematch').click();
    await page.locator('.roster, .dossiers').getByText('Ana').waitFor();
    assert(await page.locator('.watcher-note').isHidden());
  });
}
