// A room that remembers its people: coming back, taking turns, its history, and erasing.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import {
  answerConfirm,
  askToJoin,
  assertAccessible,
  button,
  endGame,
  enterName,
  findSuspect,
  joinRoom,
  NETWORK_ERRORS,
  SCREENS,
  sees,
  startGame,
  TV,
  winRace,
} from './rig/browser.js';
import { startProxy } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();
const RESTING = 'This room is waiting for one of its people';
const named = (page, name) => page.getByRole('button', { name });
const row = (page, list, hasText) => page.locator(`${list} .seat`, { hasText }).waitFor();
const isMe = (page, name) => row(page, '.seats', new RegExp(`${name}\\s*you`));
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem('photofinish.seats')));

async function openSection(page, title) {
  if (!(await page.locator('.room-dialog').isVisible())) await button(page, 'This room').click();
  await page.locator('.room-dialog summary', { hasText: title }).click();
}

/** Ana hosts in a page, and Bob has won a game. */
async function afterOneGame(t, options) {
  const room = await roomOfTwo(t, options);
  await startGame(room.page);
  await room.bob.finish();
  await room.page.locator('.results').waitFor();
  return room;
}

async function dropBob({ bob, page }) {
  bob.drop();
  await row(page, '.other-people', /Bob\s*away/);
}

test('a second evening, at an address that has changed', async (t) => {
  const expected = NETWORK_ERRORS;
  const [phone, tv] = [await open(t, { expected }), await open(t, { ...TV, expected })];
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 }, expected });
  const lastWeek = await startProxy(t, server);
  await joinRoom(page, server.lan, code, 'Ana');
  await joinRoom(phone, lastWeek.lan, code, 'Bob');
  const cy = await scriptedPlayer(t, server, code, 'Cy');
  await openSection(page, 'Name and call link');
  await page.getByLabel('The room’s name').fill('<i>Sundays</i>');
  await page.getByLabel('Link to your').fill('http://meet.example.org/us');
  await button(page, 'Save').click();
  await sees(page, 'must be one https address');
  await page.getByLabel('Link to your').fill('meet.example.org/us');
  await button(page, 'Save').click();
  await sees(page, 'Saved.');
  await assertAccessible(page);
  await button(page, 'Close').click();
  await startGame(page);
  await cy.finish();
  const [firstReplay, bobsId] = [cy.view.replay, cy.view.people[1].id];
  for (const it of [phone, page]) {
    await it.locator('.results').waitFor();
    answerConfirm(it);
    await button(it, 'Leave the room').click();
    await sees(it, 'Your rooms');
  }
  await server.stop();
  await server.start();

  const thisWeek = await startProxy(t, server);
  await askToJoin(phone, thisWeek.lan, code, 'Bob');
  await tv.goto(`${thisWeek.lan}/tv/${code}`);
  for (const it of [phone, tv]) await sees(it, RESTING);
  await assertAccessible(phone);
  await assertAccessible(page);
  await page.getByRole('link', { name: /<i>Sundays<\/i>/ }).click();
  await named(page, /^Continue as .?Ana/).click();
  await sees(phone, /The host is being asked whether you are .?Bob/);
  await phone.getByRole('textbox', { name: 'Write a message' }).fill('It is me');
  await phone.keyboard.press('Enter');
  await page.locator('.log', { hasText: 'Bob (unconfirmed) It is me' }).waitFor();
  assert.equal(await phone.getByRole('textbox', { name: 'Write a message' }).inputValue(), '');
  await button(page, 'Back to the lobby').click();
  await phone.locator('.lobby').waitFor();
  assert.equal(await phone.locator('.call-link').count(), 0);
  await sees(page, /Is this the same .?Bob/);
  await assertAccessible(page);
  await button(page, 'Yes').click();
  await isMe(phone, 'Bob');
  await row(phone, '.tally', /Bob1 game0/);
  assert.equal(await phone.locator('.call-link b').innerText(), 'meet.example.org');
  const last = await phone.getByRole('link', { name: 'Last replay' }).getAttribute('href');
  assert.equal(last, `/replay/${firstReplay}`);

  await tv.locator('.tv-lobby').waitFor();
  await sees(tv, '<i>Sundays</i>');
  await row(page, '.other-people', /Cy\s*away/);
  const watcher = await scriptedPlayer(t, server, code, null);
  await startGame(page);
  const players = await watcher.until((view) => view.phase === 'playing' && view.players);
  assert.deepEqual(
    players.map(({ id, name }) => (id === bobsId ? 'the same Bob' : name)),
    ['Ana', 'the same Bob'],
  );
  await winRace(phone, 1);
  await endGame(page);
  await phone.locator('.results').waitFor();
  await phone.reload();
  await openSection(phone, 'History and records');
  await row(phone, '.history', /WinnerCy\d+/);
  assert.equal(await phone.locator('.past-game').count(), 2);
  await row(phone, '.win-list', /CyFace Up\s1/);
  await assertAccessible(phone);

  await openSection(page, 'History and records');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download the history').click(),
  ]);
  const { name, games, tally } = JSON.parse(await readFile(await download.path(), 'utf8'));
  assert.deepEqual([name, games.length, games[1].replay], ['<i>Sundays</i>', 2, firstReplay]);
  assert.equal(new URL(games[1].link).pathname, `/replay/${firstReplay}`);
  assert.deepEqual(Object.keys(tally[0]), ['name', 'played', 'wins']);
});

for (const screen of ['phone', 'landscape']) {
  test(`${screen}: in a game the host is asked clear of the cards, and may say no`, async (t) => {
    const other = await open(t);
    const { page, server, code, bob } = await roomOfTwo(t, SCREENS[screen]);
    await startGame(page);
    await bob.win();
    bob.drop();
    await page.locator('.needs-attention').waitFor();
    await joinRoom(other, server.lan, code, 'Bob');
    await findSuspect(page, 2);
    await button(page, 'No').waitFor();
    const covered = await page.evaluate(() => {
      const a = document.querySelector('.bar .host-question').getBoundingClientRect();
      return [...document.querySelectorAll('.card, .clues')]
        .map((it) => it.getBoundingClientRect())
        .filter(
          (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
        );
    });
    assert.deepEqual(covered, []);
    await button(page, 'No').click();
    await sees(other, 'You were not let in under that name.');
    await enterName(other, 'Bob');
    await button(other, 'Use another name').click();
    await button(page, 'Yes').waitFor({ state: 'detached' });
    await enterName(other, 'Bob');
    await button(page, 'Yes').click();
    await other.getByRole('button', { name: 'held by you' }).waitFor();
  });
}

test('people sit out and play again, and the host deals in somebody who is away', async (t) => {
  const cy = await open(t);
  const room = await afterOneGame(t);
  const { page, server, code, bob } = room;
  await joinRoom(cy, server.lan, code, 'Cy');
  await button(cy, 'Sit out').click();
  await sees(cy, 'You are sitting out.');
  await row(page, '.other-people', /Cy\s*sits out/);
  await button(cy, 'Play').click();
  await bob.until(({ will_play }) => will_play.length === 3);
  await named(page, /^Leave out: .Cy/).click();
  await dropBob(room);
  await page.locator('.start-bar', { hasText: /Will not play: .Bob. and .Cy/ }).waitFor();
  await assertAccessible(page);
  await named(page, /^Deal in: .Bob/).click();
  await row(cy, '.seats > ul', /Bob\s*away/);
  await button(page, 'Rematch').click();
  await cy.locator('.watcher-note', { hasText: 'You are sitting out.' }).waitFor();
  assert.deepEqual(await cy.locator('.roster .name').allTextContents(), ['Ana', 'Bob']);
  await button(cy, 'Take a seat').click();
  await sees(cy, 'You will play in the next.');
});

test('a browser offers each person who has used it, also after they have left', async (t) => {
  const { page, server, code, bob } = await roomOfTwo(t);
  const leave = async () => {
    answerConfirm(page);
    await button(page, 'Leave the room').click();
    await page.getByRole('link', { name: code }).click();
  };
  await leave();
  await enterName(page, 'Cy');
  await row(page, '.other-people', /Ana\s*has left/);
  await leave();
  await named(page, /^Continue as .?Cy/).waitFor();
  await named(page, /^Continue as .?Ana/).click();
  await isMe(page, 'Ana');
  await leave();
  await enterName(page, 'cy');
  await isMe(page, 'Cy');
  assert.equal(bob.view.people.length, 3);
  await page.goto(server.lan);
  answerConfirm(page);
  await named(page, /off this list/).click();
  assert.deepEqual(await stored(page), {});
});

test('a private link moves a host who is alone, once, and its key is in no address', async (t) => {
  const [tablet, stranger] = [await open(t), await open(t)];
  const room = await afterOneGame(t, { expected: NETWORK_ERRORS });
  const { page } = room;
  await dropBob(room);
  const addresses = [];
  for (const it of [page, tablet])
    it.on('request', (request) => addresses.push(request.url().split('#')[0]));
  await openSection(page, 'Move to another device');
  await button(page, 'Make my private link').click();
  const link = await page.getByRole('textbox', { name: 'Your private link' }).inputValue();
  await page.close();
  await tablet.goto(link);
  await row(tablet, '.seats', /Ana\s*youhost/);
  await tablet.reload();
  await isMe(tablet, 'Ana');
  const key = link.split('#me=')[1];
  assert(![...addresses, tablet.url(), JSON.stringify(await stored(tablet))].join().includes(key));
  await stranger.goto(link);
  await sees(stranger, 'This private link is used');
});

test('the founder takes hosting back, and hands over the room', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  answerConfirm(page);
  await named(page, /^Make .Bob. the host/).click();
  await bob.until(({ host }) => host === bob.id);
  await button(page, 'Take hosting back').click();
  await bob.until(({ host }) => host !== bob.id);
  await openSection(page, 'People');
  answerConfirm(page);
  await named(page, /^Hand over the room: .Bob/).click();
  await bob.until(({ host, founder }) => host === bob.id && founder === bob.id);
  await named(page, /^Forget: /).waitFor({ state: 'detached' });
});

test('forgetting and deleting ask first, are told, and leave nothing in the browser', async (t) => {
  const [cy, di] = [await open(t), await open(t, { locale: 'fr-FR' })];
  const { page, server, code, bob } = await afterOneGame(t);
  await joinRoom(cy, server.lan, code, 'Cy');
  await joinRoom(di, server.lan, code, 'Di');
  await openSection(cy, 'Forget or delete');
  assert.equal(await button(cy, 'Delete the room').count(), 0);
  answerConfirm(cy);
  await button(cy, 'Forget me').click();
  await sees(cy, 'The room has forgotten you');
  assert.deepEqual(await stored(cy), {});

  await openSection(page, 'People');
  answerConfirm(page);
  await named(page, /^Forget: .Bob/).click();
  await named(page, /^Forget: .Bob/).waitFor({ state: 'detached' });
  await openSection(page, 'History and records');
  await row(page, '.history', /Winner\?\d+/);
  await openSection(page, 'Forget or delete');
  answerConfirm(page, false);
  await button(page, 'Delete the room').click();
  assert((await fetch(`${server.url}/api/replays/${bob.view.replay}`)).ok);
  answerConfirm(page);
  await button(page, 'Delete the room').click();
  await sees(page, 'This room has been deleted');
  await sees(di, 'Ce salon a été supprimé');
  assert.deepEqual([await stored(page), await stored(di)], [{}, {}]);
});

test('a record that falls is told, and a big screen shows records once it is allowed', async (t) => {
  const tv = await open(t, TV);
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  // The real view, but for its records: a scripted player is too quick to set one.
  let beat = null;
  await Promise.all(
    [page, tv].map((it) =>
      it.routeWebSocket(/ws/, (socket) =>
        socket.connectToServer().onMessage((text) => {
          const message = JSON.parse(text);
          const { members_only, replay, host } = message.view ?? {};
          if (members_only && replay)
            members_only.records = [
              { feat: 'quickest_reaction', player: host, value: 412, replay, beat },
            ];
          socket.send(JSON.stringify(message));
        }),
      ),
    ),
  );
  await joinRoom(page, server.lan, code, 'Ana');
  await tv.goto(`${server.lan}/tv/${code}`);
  await startGame(page);
  await endGame(page);
  await page.locator('.results').waitFor();
  await page.reload();
  await page.locator('.fallen-records').waitFor({ state: 'attached' });
  assert(await page.locator('.fallen-records').isHidden());
  beat = 530;
  await Promise.all([page.reload(), tv.reload()]);
  await sees(page, /New record! Quickest reaction: .Ana., 412.ms \(was 530.ms\)/);
  await sees(tv, /Next game: .Ana/);
  assert.equal(await tv.locator('.records').count(), 0);
  answerConfirm(page);
  await button(page, 'Show it the records').click();
  await button(page, 'Hide the records from it').waitFor();
  await tv.reload();
  await row(tv, '.records', /AnaQuickest reaction412/);
  await button(page, 'Hide the records from it').click();
  await tv.locator('.records').waitFor({ state: 'hidden' });
});

test('a long history comes a page at a time', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  for (let game = 0; game < 51; game++) {
    bob.send({ type: 'start' });
    await bob.until(({ phase }) => phase === 'playing');
    await bob.win();
    bob.send({ type: 'end' });
    await bob.until(({ phase }) => phase === 'finished');
  }
  await joinRoom(page, server.lan, code, 'Ana');
  await openSection(page, 'History and records');
  await button(page, 'Older games').click();
  await page.locator('.past-game').nth(50).waitFor();
  assert.equal(await page.locator('.past-game, .history button').count(), 51);
});

test('the home page lists the best times, and no room of a game alone', async (t) => {
  const { page, server } = await emptyRoom(t);
  await page.addInitScript(() => {
    localStorage.setItem(
      'photofinish.bests',
      '[{"replay":"earlier","ms":41230,"date":1790000000000}]',
    );
    localStorage.setItem(
      'photofinish.seats',
      '{"KRTBM":{"name":"Ana","key":"k","plan":"clock","token":"t"},"BCDFG":{"name":"Ana","key":"l","token":"u"}}',
    );
  });
  await page.goto(server.lan);
  await row(page, '.solo-times', /41\.23.s/);
  assert.deepEqual(await page.locator('.saved-rooms .typewriter').allTextContents(), ['BCDFG']);
  await assertAccessible(page);
});
