// What people type, and the pages that tell them what went wrong.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  askToJoin,
  assertAccessible,
  button,
  enterName,
  findSuspect,
  joinRoom,
  NETWORK_ERRORS,
  sees,
  startGame,
  tap,
} from './rig/browser.js';
import { startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();

async function enterCode(page, typed) {
  await page.getByLabel('Got a code?').fill(typed);
  await page.keyboard.press('Enter');
}

test('a code in any case or spacing, or its whole link, is the same room', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const [head, tail, lower] = [code.slice(0, 3), code.slice(3), code.toLowerCase()];
  await page.goto(server.lan);
  for (const typed of [
    lower,
    ` ${head} ${tail} `,
    `${head}-${tail}`,
    `Come! ${server.lan}/r/${lower}/?from=chat`,
  ]) {
    await enterCode(page, typed);
    await page.locator('#name').waitFor();
    assert.equal(page.url(), `${server.lan}/r/${code}`);
    await page.goBack();
  }
  for (const ending of ['/', '.']) {
    await page.goto(`${server.lan}/tv/${lower}${ending}`);
    await sees(page, 'Scan to play');
  }
  await page.goto(`${server.lan}/r/${lower}/`);
  await page.locator('#name').waitFor();
  await assertAccessible(page);
});

test('a wrong code, or a damaged link, says so and asks again', async (t) => {
  const page = await open(t, { expected: /status of 404/ });
  const server = await startServer(t);
  await page.goto(`${server.lan}/r/KR`);
  await sees(page, 'This link is damaged');
  await enterCode(page, 'KRT');
  await sees(page, 'A code is five letters');
  await enterCode(page, 'aeiou');
  await sees(page, 'No trace of room AEIOU');
  await assertAccessible(page);
  await enterCode(page, await server.room());
  await page.locator('#name').waitFor();
});

test('names in any script are kept whole, and reorder nothing around them', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const families = '👨‍👩‍👧‍👦'.repeat(20);
  for (const name of ['مريم', '李', 'Zoe\u0301']) await scriptedPlayer(t, server, code, name);
  await page.goto(`${server.lan}/r/${code}`);
  await page.locator('#name').focus();
  await page.keyboard.insertText(families);
  await page.keyboard.press('Enter');
  await sees(page, 'Waiting for \u2068مريم\u2069 to start.');
  assert.deepEqual(await page.locator('.seat bdi').allTextContents(), [
    'مريم',
    '李',
    'Zoé',
    families,
  ]);
});

test('an invisible name, or one that is taken, is explained and kept for correction', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  await scriptedPlayer(t, server, code, 'Ana');
  await askToJoin(page, server.lan, code, ' \u200b');
  await sees(page, 'Choose a name of 1 to 20 visible characters.');
  await enterName(page, 'ana');
  await sees(page, 'Somebody here has that name.');
  assert.equal(await page.locator('#name').inputValue(), 'ana');
  await page.locator('#name').fill('Ana B');
  await button(page, 'Join').dblclick();
  await page.locator('.seat', { hasText: 'Ana B' }).waitFor();
  assert.equal(await page.locator('.seat').count(), 2);
});

test('markup in a name shows as typed, in the lobby, the game and the results', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  const name = '<u>A</u>"&amp;<hr>';
  async function assertLiteral(where) {
    await page.locator(where, { hasText: name }).first().waitFor();
    assert.equal(await page.locator('u, hr').count(), 0);
  }
  await joinRoom(page, server.lan, code, name);
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await assertLiteral('.seat');
  await startGame(page);
  await tap(page, await findSuspect(page));
  await assertLiteral('.photo-finish');
  await assertLiteral('.roster');
  await bob.until(({ game }) => game?.last);
  await bob.finish();
  await assertLiteral('.standings');
});

test('a server that does not answer gets a page that keeps trying', async (t) => {
  const { page, server, code } = await emptyRoom(t, { expected: NETWORK_ERRORS });
  await page.goto(server.lan);
  for (const cover of ['.line-up', '.shark-preview']) await page.locator(cover).waitFor();
  await server.stop();
  await button(page, 'Play with friends').first().click();
  await sees(page, 'The server is not answering. Check your connection');
  await enterCode(page, code);
  await sees(page, 'This page keeps trying by itself.');
  await server.start();
  await page.locator('#name').waitFor();
});

test('a page whose texts do not arrive says so, and offers a reload', async (t) => {
  const page = await open(t, { expected: NETWORK_ERRORS });
  const server = await startServer(t);
  await page.route('**/watch/texts/*', (route) => route.abort());
  for (const path of ['/tv', '/replay/any']) {
    await page.goto(server.lan + path);
    await button(page, 'Reload').waitFor();
  }
});

test('a server that cannot save says so, and is asked again until it can', async (t) => {
  const { page, server, code } = await emptyRoom(t, { expected: /status of 503/ });
  const busy = { status: 503, json: { code: 'busy' } };
  await page.route(`**/api/rooms/${code}`, (route) => route.fulfill(busy), { times: 1 });
  await page.goto(`${server.lan}/r/${code}`);
  await sees(page, 'cannot save just now. No game is lost');
  await page.locator('#name').waitFor();
});

test('a server with a key asks for it, and tells a wrong one from a missing one', async (t) => {
  const page = await open(t, { expected: /status of 403/ });
  const server = await startServer(t, '--create-key', 'sesame');
  await page.goto(server.lan);
  await button(page, 'Play with friends').first().click();
  await sees(page, 'Opening a room here takes a key.');
  await page.getByLabel('This server’s key').first().fill('barley');
  await button(page, 'Play with friends').first().click();
  await sees(page, 'That is not this server’s key.');
  await page.getByLabel('This server’s key').first().fill('sesame');
  await page.keyboard.press('Enter');
  await page.locator('#name').waitFor();

  await page.goto(server.lan);
  await page.evaluate(() => localStorage.setItem('photofinish.key', 'an earlier key'));
  await button(page, 'Français').click();
  await button(page, 'Jouer entre amis').first().click();
  await sees(page, 'La clé gardée par ce navigateur ne marche plus.');
});

test('a browser that refuses storage can still play', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  await page.evaluate(() => {
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new DOMException('refused', 'SecurityError');
    };
  });
  await button(page, 'Français').click();
  await button(page, 'Lancer la partie').click();
  await tap(page, await findSuspect(page));
  await bob.until(({ game }) => game?.races_done === 1);
});
