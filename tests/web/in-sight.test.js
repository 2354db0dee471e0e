// What a player needs can be seen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import {
  assertAccessible,
  button,
  endGame,
  findSuspect,
  joinRoom,
  SCREENS,
  sees,
  startGame,
  TV,
} from './rig/browser.js';
import { press, readyToDive } from './rig/dr-shark.js';
import { boxes, overlap } from './rig/observe.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { babanipoulosOffered, stageViews } from './rig/staged-views.js';
import { suite } from './rig/suite.js';
import { aimAt } from './rig/taps.js';

const { open, emptyRoom, roomOfTwo } = suite();

/** With no scrolling, the middle of every match is on screen, and nothing covers it. */
const inSight = (page, selector) =>
  page.waitForFunction((selector) => {
    const all = [...document.querySelectorAll(selector)];
    const isOnTop = (it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    return all.length > 0 && all.every(isOnTop);
  }, selector);

test('a forced dark mode changes no card', async (t) => {
  const { page } = await roomOfTwo(t, { reducedMotion: 'reduce' });
  await startGame(page);
  await findSuspect(page, 1);
  const pixels = async () => PNG.sync.read(await page.locator('.board').screenshot()).data;
  const light = await pixels();
  const cdp = await page.context().newCDPSession(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await cdp.send('Emulation.setAutoDarkModeOverride', { enabled: true });
  assert(light.equals(await pixels()));
});

test('names and the code are kept from a browser’s translation', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const host = await scriptedPlayer(t, server, code, 'Pierre');
  await joinRoom(page, server.lan, code, 'Rose');
  async function assertMarked() {
    const marks = await page.evaluate((pattern) => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const marks = [];
      for (let text; (text = walker.nextNode());) {
        if (text.data.match(pattern)) marks.push([text.data, text.parentElement.translate]);
      }
      return marks;
    }, `Pierre|Rose|${code}`);
    assert(marks.length > 3);
    assert.deepEqual(
      marks.filter(([, translated]) => translated),
      [],
    );
  }
  await assertMarked();
  host.send({ type: 'start' });
  await host.win();
  await sees(page, 'makes the arrest');
  await assertMarked();
  host.send({ type: 'end' });
  await page.locator('.results').waitFor();
  await assertMarked();
});

test('on a phone, a line of chat shows above Start until it is read', async (t) => {
  const { page, bob } = await roomOfTwo(t);
  bob.send({ type: 'chat', text: 'wait, don’t start' });
  const unread = page.locator('.unread-chat', { hasText: 'wait, don’t start' });
  await unread.waitFor();
  await inSight(page, '.unread-chat, .start-bar .primary');
  await assertAccessible(page);
  await unread.tap();
  await unread.waitFor({ state: 'hidden' });
  await inSight(page, '.log .chat-text');
});

test('a Service keeps the dossiers and the chosen pieces in sight, and its list still', async (t) => {
  const page = await open(t, SCREENS['small-phone']);
  const stage = await stageViews(page);
  const { bob } = await readyToDive(t, page, 'a', {}, ['Bob', 'Cat']);
  await bob.until(({ game }) => game.turn.task === 'dive' && game.turn.spy !== bob.id);
  await stage(babanipoulosOffered(bob.view));
  for (const choice of ['.take button:last-child', '.give button', '.give button:last-child']) {
    await aimAt(page.locator(choice).first());
    const before = await boxes(page, '.choices button');
    await press(page, choice);
    assert.deepEqual(await boxes(page, '.choices button'), before);
  }
  assert.equal(await page.locator('.deal .piece').count(), 3);
  await inSight(page, '.deal span, .hire, .dossier:first-child h2');
});

test('on a short phone, Start never covers a lesson’s Next', async (t) => {
  const { page, server, code } = await emptyRoom(t, {
    ...SCREENS['small-phone'],
    game: 'dr_shark',
  });
  await joinRoom(page, server.lan, code, 'Ana');
  await button(page, 'Easy').tap();
  const dealt = page.waitForResponse(/practice/);
  await button(page, 'Try it').tap();
  const { pieces } = await (await dealt).json();
  for (const [at, { words }] of pieces.entries()) {
    await sees(page, `Piece ${at + 1} of 8`);
    await press(page, `[data-answer=${words.texture === 'soft' ? 'grid' : 'soft'}]`);
    for (const value of Object.values(words)) await press(page, `[data-answer=${value}]`);
    await inSight(page, '.practice > button');
    if (at < 7) await button(page, 'Next piece').tap();
  }
  await sees(page, '0 of 8 at the first try. Dive again');
});

test('at 300% zoom, no pad covers Pull', async (t) => {
  const page = await open(t, SCREENS.desktop);
  await readyToDive(t, page, 'a');
  await press(page, '.dive');
  await page.locator('.blind').waitFor();
  for (const [width, height] of [
    [427, 240],
    [455, 219],
    [640, 317],
  ]) {
    await page.setViewportSize({ width, height });
    const parts = await boxes(page, '.pad, .moves button');
    assert(!parts.some((a) => parts.some((b) => a !== b && overlap(a, b))), `${width} wide`);
    await inSight(page, '.pull');
  }
});

test('notes on a seat leave its name and score whole, on a phone and a big screen', async (t) => {
  const tv = await open(t, { ...TV, locale: 'fr-FR' });
  const { page, server, code } = await emptyRoom(t, { game: 'dr_shark', locale: 'fr-FR' });
  const host = await scriptedPlayer(t, server, code, 'Papa');
  const child = await scriptedPlayer(t, server, code, 'Léonie');
  await joinRoom(page, server.lan, code, 'Ana');
  await scriptedPlayer(t, server, code, 'Mamie');
  await tv.goto(`${server.lan}/tv/${code}`);
  const settings = { touch: 'clear', search_s: 60 };
  host.send({ type: 'configure_seat', player: child.id, settings });
  host.send({ type: 'start' });
  await child.until(({ game }) => game);
  child.drop();
  await host.until(({ players }) => !players[1].connected);
  host.send({ type: 'stand_in', player: child.id, level: 'easy' });
  for (const it of [page, tv]) {
    await it.locator('.dossier', { hasText: /Léonie.*bot/ }).waitFor();
    const cut = await it
      .locator('.dossier :is(.name, .score)')
      .evaluateAll((parts) =>
        parts.map(
          (part) =>
            part.scrollWidth > part.clientWidth + 1 ||
            part.getBoundingClientRect().right >
              part.closest('.dossier').getBoundingClientRect().right,
        ),
      );
    assert.deepEqual(cut, Array(8).fill(false));
  }
});

test('Dr. Shark’s rules show each colour’s texture and proofs, before and during a game', async (t) => {
  const { page, server, code } = await emptyRoom(t, { game: 'dr_shark' });
  await joinRoom(page, server.lan, code, 'Ana');
  async function assertRules() {
    await sees(page, 'Plans · grid');
    await sees(page, 'A star marks one that completes a proof.');
    assert.equal(await page.locator('.proof-list figure').count(), 10);
    await assertAccessible(page);
  }
  await page.getByText('The rules in a minute').tap();
  await assertRules();
  for (const name of ['Easy', 'Start the game', 'Menu', 'How to play'])
    await button(page, name).tap();
  await assertRules();
});

test('a latecomer can take the lesson, in a colour that is not the host’s', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const host = await scriptedPlayer(t, server, code, 'Bob');
  host.send({ type: 'start' });
  await host.race();
  await joinRoom(page, server.lan, code, 'Ana');
  for (const name of ['How to play', 'Try a race']) await button(page, name).tap();
  await page.locator('.lesson [data-place=C2]').tap();
  assert.equal(await page.locator('.lesson .card[data-mine]').getAttribute('data-mark'), '1');
  await assertAccessible(page);
});

test('each step of a replay shows the clues of its race', async (t) => {
  const { page, server, bob } = await roomOfTwo(t);
  await startGame(page);
  const wanted = [];
  for (const race of [1, 2]) {
    await findSuspect(page, race);
    wanted.push(await page.locator('.clues').getAttribute('aria-label'));
    await bob.win();
  }
  await endGame(page);
  await page.goto(`${server.lan}/replay/${await bob.until(({ replay }) => replay)}`);
  for (const clues of wanted) {
    await button(page, 'Next race').tap();
    assert.equal(await page.locator('.clues[data-open]').getAttribute('aria-label'), clues);
  }
});
