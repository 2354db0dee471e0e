// The page agrees with the server when it is left, cut off, half loaded or redrawn.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, findSuspect, joinRoom, NETWORK_ERRORS, sees, startGame } from './rig/browser.js';
import { press, readyToDive } from './rig/dr-shark.js';
import { startServer } from './rig/programs.js';
import { suite } from './rig/suite.js';
import { agreeToAll } from './rig/taps.js';

const { open, emptyRoom, roomOfTwo } = suite();
const LOSSY = { expected: NETWORK_ERRORS };

test('a page in the back/forward cache is away, and returns to its seat', async (t) => {
  // Playwright misses the return, and so takes the page's own requests for another origin's.
  const { page, server, bob } = await roomOfTwo(t, { expected: /^http:..office.test:\d+.api/ });
  await page.evaluate(() =>
    addEventListener('pageshow', ({ persisted }) => (window.restored = persisted)),
  );
  await page.goto(server.url);
  await bob.until(({ players }) => !players[0].connected);
  // The browser goes back, not a script: the page could be gone before a script had answered.
  const cdp = await page.context().newCDPSession(page);
  const { entries, currentIndex } = await cdp.send('Page.getNavigationHistory');
  await cdp.send('Page.navigateToHistoryEntry', { entryId: entries[currentIndex - 1].id });
  await bob.until(({ players }) => players[0].connected);
  const { result } = await cdp.send('Runtime.evaluate', { expression: 'window.restored' });
  assert.equal(result.value, true);
});

test('offline, Start, Pause, End and Leave say that they were not sent', async (t) => {
  const { page, server } = await roomOfTwo(t, LOSSY);
  const asked = agreeToAll(page);
  async function assertRefused(name) {
    await page.locator('#toast').evaluate((it) => it.replaceChildren());
    await button(page, name).tap();
    await sees(page, 'Not sent: you are offline.');
  }
  await server.stop();
  await sees(page, 'Connection lost');
  await assertRefused('Start the game');
  await server.start();
  await page.locator('#offline p').waitFor({ state: 'detached' });
  await startGame(page);
  await findSuspect(page, 1);
  await server.stop();
  await sees(page, 'Connection lost');
  await assertRefused('Pause');
  await button(page, 'Menu').tap();
  await page.locator('dialog[open]').getByText('Connection lost').waitFor();
  for (const name of ['End the game', 'Leave the room']) await assertRefused(name);
  assert.deepEqual(asked, []);
});

test('the hourglass stands still while the server is down', async (t) => {
  const page = await open(t, LOSSY);
  await page.clock.install();
  const { server } = await readyToDive(t, page, 'a');
  await press(page, '.dive');
  await page.locator('.blind').waitFor();
  await server.stop();
  await sees(page, 'Connection lost');
  await page.clock.runFor(100);
  const left = await page.locator('.timer').textContent();
  await page.clock.runFor(5000);
  assert.match(left, /^\d+$/);
  assert.equal(await page.locator('.timer').textContent(), left);
});

for (const file of [
  'main.js',
  'page/dom.js',
  'texts/en.js',
  'room/lobby.js',
  'faces.svg',
  'cards.css',
]) {
  test(`a page that loses ${file} once still reaches its lobby`, async (t) => {
    const { page, server, code } = await emptyRoom(t, {
      expected: /^Failed to load resource|Failed to fetch dynamically/,
    });
    let lost = 0;
    await page.route(`**/${file}`, (route) => (lost++, route.abort()), { times: 1 });
    await page.goto(`${server.lan}/r/${code}`, { waitUntil: 'commit' });
    await page.locator('#name').fill('Ana');
    await page.keyboard.press('Enter');
    await button(page, 'Try a race').waitFor();
    assert.equal(lost, 1);
  });
}

test('a picture that is lost is asked for again', async (t) => {
  const { page, server, code } = await emptyRoom(t, LOSSY);
  await page.route('**/qr.svg*', (route) => route.abort(), { times: 1 });
  await joinRoom(page, server.lan, code, 'Ana');
  await page.waitForFunction(() => document.querySelector('.qr[data-failures]')?.naturalWidth > 0);
});

test('a page whose script never arrives, or whose browser is too old, says so', async (t) => {
  const [page, old] = [await open(t, LOSSY), await open(t)];
  const server = await startServer(t);
  await page.route('**/main.js', (route) => route.abort());
  await page.goto(server.lan, { waitUntil: 'commit' });
  await sees(page, 'The page has not loaded.');
  await old.addInitScript(() => delete AbortSignal.timeout);
  await old.goto(server.lan);
  assert.match(await old.locator('body').innerText(), /^This browser is too old[^\n]*\nCe navi/);
});

test('with storage blocked, the lobby warns, and a reload asks first', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('refused', 'SecurityError');
    };
  });
  await joinRoom(page, server.lan, code, 'Ana');
  await page.locator('.lobby').getByText('you lose your seat').waitFor();
  const question = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await question).type(), 'beforeunload');
  await (await question).dismiss();
});

test('Back during a game warns, and a second Back leaves with the seat kept', async (t) => {
  const { page, server } = await emptyRoom(t);
  await page.goto(server.lan);
  await button(page, 'Against the clock').tap();
  await findSuspect(page, 1);
  await page.goBack();
  await sees(page, 'Go back again to leave the game');
  await findSuspect(page, 1);
  await page.goBack();
  await page.locator('.home').waitFor();
  await page.goForward();
  await page.locator('.playing').waitFor();
});

test('muting a big screen leaves the player’s sound on', async (t) => {
  const { page, server, code } = await roomOfTwo(t);
  const tv = await page.context().newPage();
  await tv.goto(`${server.lan}/tv/${code}`);
  await sees(tv, 'Scan to play');
  const sound = await button(tv, 'Mute sound').innerHTML();
  await button(tv, 'Mute sound').click();
  assert.notEqual(await button(tv, 'Mute sound').innerHTML(), sound);
  for (const it of [tv, page]) await it.reload();
  assert.equal(await button(tv, 'Mute sound').getAttribute('aria-pressed'), 'true');
  assert.equal(await button(page, 'Mute sound').getAttribute('aria-pressed'), 'false');
  assert.equal(await button(page, 'Mute sound').innerHTML(), sound);
});

test('a change of language keeps a typed code, name and line of chat', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  async function assertKept(selector, text, other, lang) {
    await page.locator(selector).fill(text);
    await button(page, other).tap();
    await page.locator(`html[lang=${lang}]`).waitFor();
    await page.locator(`button[lang]:not([lang=${lang}])`).waitFor();
    assert.equal(await page.locator(selector).inputValue(), text);
    await page.locator(selector).press('Enter');
  }
  await page.goto(server.lan);
  await assertKept('#code', code, 'Français', 'fr');
  await assertKept('#name', 'Ana', 'English', 'en');
  await assertKept('.composer input', 'Salut', 'Français', 'fr');
});

test('making a room shows progress, and a late answer leaves another room’s page alone', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  let held;
  await page.route('**/api/rooms', (route) => void (held = route));
  await page.goto(server.lan);
  await button(page, 'Play with friends').first().tap();
  await sees(page, 'Opening a room…');
  await page.locator('#code').fill(code);
  await page.keyboard.press('Enter');
  await page.locator('#name').fill('Ana');
  await Promise.all([
    page.waitForEvent('requestfinished', (it) => it === held.request()),
    held.continue(),
  ]);
  await page.keyboard.press('Enter');
  await page.locator('.lobby').waitFor();
  assert.equal(page.url(), `${server.lan}/r/${code}`);
});
