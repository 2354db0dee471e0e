// Challenges: the page at /c/ID, a try against the ghost, the board, and finding them again.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  answerConfirm,
  assertAccessible,
  button,
  endGame,
  enterName,
  findSuspect,
  joinRoom,
  NETWORK_ERRORS,
  sees,
  tap,
  winRace,
} from './rig/browser.js';
import { makeChallenge, post, scriptedTry, useKey } from './rig/challenges.js';
import { boxes, trackDownloads, trackView } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom } = suite();

async function challenged(t, { settings, flags = [], ...options } = {}) {
  const page = await open(t, { reducedMotion: 'reduce', ...options });
  const server = await startServer(t, ...flags);
  return { page, server, ...(await makeChallenge(t, server, settings)) };
}

const line = (page, name) => page.locator('.challenge-board li').filter({ hasText: name });

async function play(page, from, to) {
  for (let race = from; race <= to; race++) await winRace(page, race);
}

test('a first-timer learns, races the ghost, reloads, goes on the board, and then practises', async (t) => {
  const { page, server, link, replay } = await challenged(t, { flags: ['--base-path', '/games'] });
  const live = trackView(page);
  await page.goto(`${link}.`);
  await sees(page, /Léa. challenges you/);
  await sees(page, '12 large suspects');
  assert(!(await page.content()).includes(replay));
  await assertAccessible(page);
  await button(page, 'New to Face Up? Learn it first').tap();
  await button(page, 'Try a race').tap();
  await tap(page, await findSuspect(page));
  await sees(page, 'Caught!');
  await button(page, 'Close').tap();

  await enterName(page, 'Ana');
  await winRace(page, 1);
  await findSuspect(page, 2);
  assert.deepEqual((await page.locator('.photo-finish .name').allTextContents()).sort(), [
    'Ana',
    'Léa’s ghost',
  ]);
  assert.equal(await page.locator('.roster .stopwatch').count(), 2);
  assert.equal(await page.locator('h1').textContent(), 'Challenge');
  await assertAccessible(page);
  await button(page, 'Menu').tap();
  assert.doesNotMatch(
    await page.locator('#screen').textContent(),
    new RegExp(`${live.view.code}|bot|Chat`),
  );
  await page.reload();
  await play(page, 2, 18);

  await sees(page, 'You are number 2 of 2 on the board.');
  const actions = await boxes(page, '.start-bar button');
  assert(actions[0].y === actions[1].y && actions[0].height <= 50, JSON.stringify(actions));
  const times = live.view.game.detectives.map((it) => it.total_ms).sort((a, b) => a - b);
  assert.deepEqual(
    await page.locator('.two-times b').allTextContents(),
    times.map((ms) => `${(Math.round(ms / 10) / 100).toFixed(2)}\u00a0s`),
  );
  const won = (await page.locator('.two-times small').allTextContents()).map((it) => parseInt(it));
  assert.equal(won[0] + won[1], 18);
  await line(page, 'Ana')
    .getByText(new RegExp(`· ${won[1]}.races? won`))
    .waitFor();
  assert.match(await page.locator('h1').textContent(), /Léa. wins by/);
  assert.equal(
    await line(page, 'Léa').getByRole('link').getAttribute('href'),
    `/games/replay/${replay}`,
  );
  assert.equal(await page.getByLabel('Link to this challenge').inputValue(), link);
  await assertAccessible(page);
  await page.reload();
  await sees(page, 'You are number 2 of 2');
  const [board, own] = [await line(page, 'Ana').textContent(), live.view.replay];

  await button(page, 'Practise').tap();
  await findSuspect(page, 1);
  assert.equal(await page.locator('h1').textContent(), 'Practice');
  await play(page, 1, 18);
  await sees(page, 'This was practice');
  assert.equal(await line(page, 'Ana').textContent(), board);
  await button(page, 'Back to the challenge').tap();
  await sees(page, 'This device has had its first try.');

  await page.goto(`${server.lan}/replay/${own}`);
  await button(page, 'Next race').click();
  await sees(page, 'Léa’s ghost');
  await page.goto(server.lan);
  await page.getByRole('link', { name: /From .Léa.*18 suspects.*Junior/ }).tap();
  await sees(page, /Léa. challenges you/);
});

test('an unfinished try is resumed in another tab, and giving it up asks first', async (t) => {
  const { page, link } = await challenged(t);
  await page.goto(link);
  await enterName(page, 'Ana');
  await play(page, 1, 2);
  const [address, tab] = [page.url(), await page.context().newPage()];
  await page.close();
  await tab.goto(address);
  await sees(tab, 'Your try is not finished.');
  assert.equal(tab.url(), link);
  assert.equal(await tab.locator('.challenge-board a').count(), 0);
  await button(tab, 'Resume').tap();
  await winRace(tab, 3);
  const asked = tab.waitForEvent('dialog');
  await endGame(tab);
  assert.match((await asked).message(), /only try for the board/);
  await sees(tab, 'Try given up.');
  await line(tab, 'gave up').waitFor();
});

test('a name that is bad or taken is said to be so before any play', async (t) => {
  const { page, server, link, id } = await challenged(t, { expected: NETWORK_ERRORS });
  await page.goto(link);
  await enterName(page, ' ');
  await sees(page, 'Choose a name of 1 to 20');
  await page.locator('#name').fill('léa');
  await sees(page, 'This name is on the board already');
  await button(page, 'Français').tap();
  await sees(page, 'Ce nom est déjà au classement');
  await button(page, 'English').tap();

  // Somebody takes the name after the page last heard of the board.
  await page.route(`**/api/challenges/${id}`, (route) => route.abort());
  await (await scriptedTry(t, server, id, 'Bob')).finish();
  await enterName(page, 'Bob');
  await sees(page, 'This try cannot go on the board');
  await button(page, 'Practise').tap();
  await findSuspect(page, 1);
  assert.equal(await page.locator('h1').textContent(), 'Practice');
});

test('the maker sees tries arrive, removes a line and deletes the challenge, each after a question', async (t) => {
  const visitor = await open(t, { expected: NETWORK_ERRORS });
  const { page, server, link, id, key } = await challenged(t);
  await useKey(page, key);
  await page.goto(link);
  await sees(page, 'Nobody has tried yet.');
  await (await scriptedTry(t, server, id, '<b>Bob</b>')).finish();
  await line(page, '<b>Bob</b>').getByRole('link').waitFor();
  await assertAccessible(page);
  await visitor.goto(link);
  await line(visitor, 'Bob').waitFor();
  assert.equal(await visitor.locator('.challenge-board li :is(a, button)').count(), 0);

  const remove = line(page, 'Bob').getByRole('button');
  answerConfirm(page, false);
  await remove.tap();
  assert.equal((await post(server, `/${id}`, { key })).lines.length, 2);
  answerConfirm(page);
  await remove.tap();
  await sees(page, 'Nobody has tried yet.');

  answerConfirm(page);
  await button(page, 'Delete this challenge').tap();
  await sees(page, 'The challenge is deleted.');
  await sees(visitor, 'No trace of this challenge');
  for (const each of [page, visitor])
    assert.equal(await each.evaluate(() => localStorage.getItem('photofinish.challenges')), '[]');
  await visitor.goto(link.slice(0, -3));
  await sees(visitor, 'No trace of this challenge');
});

test('a solo run whose link cannot be made says so, and the home page lists it once it is shared', async (t) => {
  const page = await open(t, { reducedMotion: 'reduce', expected: NETWORK_ERRORS });
  const server = await startServer(t);
  await page.route('**/api/challenges', (route) => route.abort(), { times: 1 });
  await page.goto(server.lan);
  await page.getByText('Variants').tap();
  await page.locator('#lineup').check();
  await button(page, 'Against the clock').tap();
  await play(page, 1, 18);
  await sees(page, 'There is no link yet.');
  const text = page.getByLabel('Your result, as text');
  assert.doesNotMatch(await text.inputValue(), /http/);
  await button(page, 'Try again').tap();
  await sees(page, 'Challenge your friends');
  const link = (await text.inputValue()).split(' ').at(-1);
  assert.equal(await page.evaluate(() => localStorage.getItem('photofinish.challenges')), null);
  await button(page, 'Copy the result').tap();

  await page.goto(server.lan);
  await page.getByRole('link', { name: /^Your challenge/ }).waitFor();
  await assertAccessible(page);
  await page.getByRole('link', { name: /^Your challenge/ }).tap();
  await sees(page, 'Racing your own ghost is practice.');
  assert.equal(page.url(), link);
  await button(page, 'Practise').tap();
  await findSuspect(page, 1);
  assert.deepEqual((await page.locator('.roster .name').allTextContents()).sort(), [
    'Detective',
    'Detective’s ghost',
  ]);
});

test('a solo player names their challenge on the results, and the device keeps the name', async (t) => {
  const friend = await open(t);
  const page = await open(t, { reducedMotion: 'reduce', expected: NETWORK_ERRORS });
  const server = await startServer(t);
  await page.goto(server.lan);
  await page.getByText('Variants').tap();
  await page.locator('#lineup').check();
  await button(page, 'Against the clock').tap();
  await play(page, 1, 18);
  const name = page.getByLabel('Your name');
  assert.equal(await name.inputValue(), '');
  await enterName(page, 'x'.repeat(21));
  await sees(page, 'Choose a name of 1 to 20');
  await enterName(page, 'Zoé');
  await sees(page, 'The challenge is signed Zoé.');
  assert.equal(await page.locator('#name-error').textContent(), '');
  await assertAccessible(page);

  await page.reload();
  assert.equal(await name.inputValue(), 'Zoé');
  await name.fill('Zoé B');
  await button(page, 'Copy the result').tap();
  await sees(page, 'The challenge is signed Zoé B.');
  const text = await page.getByLabel('Your result, as text').inputValue();
  await friend.goto(text.split(' ').at(-1));
  await sees(friend, /Zoé B. challenges you/);
});

test('from a challenge’s link to its second race takes at most 160 KiB', async (t) => {
  const { page, link } = await challenged(t, { locale: 'fr-FR', settings: { memory: true } });
  const assertWithinBudget = trackDownloads(t, page);
  await page.goto(link);
  await enterName(page, 'Ana');
  await winRace(page, 1);
  await findSuspect(page, 2);
  await assertWithinBudget();
});

test('an ordinary game fetches nothing of challenges or of the results', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await joinRoom(page, server.lan, code, 'Ana');
  await button(page, 'Start the game').tap();
  await winRace(page, 1);
  assert.deepEqual(
    asked.filter((url) => /challenge|extras/.test(url)),
    [],
  );
  await endGame(page);
  await page.locator('.results').waitFor();
  assert.deepEqual(
    asked.filter((url) => /challenge/.test(url)),
    [],
  );
});
