// Chat, the host's controls, handicaps, the big screen's hidden code, and solo play.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  answerConfirm,
  askToJoin,
  assertAccessible,
  button,
  findSuspect,
  SCREENS,
  sees,
  startGame,
  TV,
  winRace,
} from './rig/browser.js';
import { boxes, overlap, trackView } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, roomOfTwo } = suite();

// These tests mostly wait on countdowns, so two run at once.
describe('game night', { concurrency: 2 }, () => {
  test('solo: one tap starts the clock, and the time is kept and copied over plain HTTP', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce' });
    const server = await startServer(t);
    const live = trackView(page);
    await page.goto(server.lan);
    await page.evaluate(() => {
      const bests = [{ replay: 'earlier', ms: 600_000, date: 0 }, { ms: 'damaged' }];
      localStorage.setItem('photofinish.bests', JSON.stringify(bests));
    });
    await button(page, 'Against the clock').click();
    for (let race = 1; race <= 34; race++) await winRace(page, race);
    await sees(page, 'Personal best');
    const { locked, setup, game, replay } = live.view;
    assert(locked && setup.settings.pause_ms === 600);
    const time = `${(Math.round(game.detectives[0].total_ms / 10) / 100).toFixed(2)}\u00a0s`;
    await page.reload();
    await sees(page, 'Personal best');
    assert.deepEqual(await page.locator('.bests b').allTextContents(), [time, '600.00\u00a0s']);
    await assertAccessible(page);

    assert.equal(await page.evaluate(() => isSecureContext), false);
    await button(page, 'Copy the result').click();
    await sees(page, 'Result copied.');
    await page.goto(server.lan);
    await page.getByLabel('Got a code?').press('Control+V');
    const pasted = await page.getByLabel('Got a code?').inputValue();
    assert(pasted.includes(`34 suspects in ${time}`) && !pasted.includes(replay), pasted);
    assert.match(pasted, /\/c\/\w{32}$/);
    await page.keyboard.press('Enter');
    await sees(page, 'Nobody has tried yet.');
  });

  test('chat stays text, keeps a refused line, can be muted, and leaves the board alone', async (t) => {
    const { page, bob } = await roomOfTwo(t, { reducedMotion: 'reduce' });
    const markup = '<img src=x onerror=alert(1)> <b>hi</b>';
    bob.send({ type: 'chat', text: markup });
    await page.getByRole('log').getByText(markup).waitFor();
    await button(page, 'Mute chat').click();
    await page.reload();
    await sees(page, 'Chat is muted');
    assert.equal(await page.locator('.chat-message').count(), 0);
    await button(page, 'Mute chat').click();
    await page.getByRole('log').getByText(markup).waitFor();

    const field = page.getByRole('textbox', { name: 'Write a message' });
    const say = (text) => field.fill(text).then(() => field.press('Enter'));
    await say('é'.repeat(301));
    await sees(page, '300 characters at most');
    assert.equal((await field.inputValue()).length, 301);

    await startGame(page);
    const card = await findSuspect(page, 1);
    const cards = await boxes(page, '.card');
    await button(page, 'Chat').tap();
    await button(page, 'Write a message').tap();
    await field.fill('');
    await page.keyboard.type(`${card.place}\n`);
    await page.locator('.bar .chat-message', { hasText: card.place }).waitFor();
    assert.equal(bob.view.game.races_done, 0);
    await button(page, 'Chat').tap();
    await button(page, 'Bravo').tap();
    await page.locator('.bar').getByRole('img', { name: 'Bravo' }).waitFor();
    bob.send({ type: 'chat', text: 'word '.repeat(60) });
    await page.locator('.bar .chat-message', { hasText: 'word' }).waitFor();
    assert.deepEqual(await boxes(page, '.card'), cards);
    await page.keyboard.type(card.place);
    await bob.until(({ game }) => game.races_done === 1);

    await button(page, 'Chat').tap();
    await button(page, 'Write a message').tap();
    for (const { viewport } of [SCREENS.landscape, SCREENS.desktop, SCREENS.phone]) {
      await page.setViewportSize(viewport);
      const game = await boxes(page, '.board, .clues');
      const chat = await boxes(page, '.bar .ticker, .chat-bar');
      assert(chat.length === 2 && chat.every(({ width }) => width > 100));
      assert(!chat.some((part) => game.some((it) => overlap(part, it))));
    }
    await assertAccessible(page);

    await page.keyboard.press('Escape');
    await button(page, 'Menu').click();
    const refused = page.getByRole('dialog').getByText('Wait a moment');
    let line = 0;
    while (!(await refused.isVisible())) {
      assert(++line < 20, 'no line was ever refused');
      await say(`line ${line}`);
      await refused.or(page.getByRole('log').getByText(`line ${line}`)).waitFor();
    }
    assert.equal(await field.inputValue(), `line ${line}`);
  });

  test('the host sets a handicap, locks, ends a game, clears the tally and hands over', async (t) => {
    const { server, code, page, bob } = await roomOfTwo(t);
    const late = await open(t);
    await button(page, 'Lock the room').click();
    await bob.until((view) => view.locked);
    await askToJoin(late, server.lan, code, 'Cléo');
    await sees(late, 'This room is locked. Ask the host to unlock it');
    await button(page, 'Unlock the room').click();
    await bob.until((view) => !view.locked);
    await button(late, 'Try again').click();

    await page.locator('.seat-settings summary').click();
    await page.getByLabel(/^Handicap, .Bob/).selectOption({ label: '0.2\u00a0s' });
    await late.locator('.seat', { hasText: /Bob.*Handicap: 0\.2\ss/ }).waitFor();
    await startGame(page);
    await bob.win();
    for (const part of ['.roster li', '.photo-finish .won']) {
      await late.locator(part, { hasText: /BobHandicap \+0\.2\ss/ }).waitFor();
    }
    await late.close();

    await button(page, 'Menu').click();
    answerConfirm(page, false);
    await button(page, 'End the game').click();
    await bob.win();
    assert.equal(bob.view.game.races_done, 2);
    answerConfirm(page);
    await button(page, 'End the game').click();
    await sees(page, 'Ended early');
    assert(await page.locator('.tally').isHidden());

    await page.getByRole('button', { name: 'Back to the lobby' }).click();
    await page.locator('.seat-settings summary').click();
    await page.getByLabel(/^Handicap, .Bob/).selectOption({ label: 'none' });
    answerConfirm(page);
    await page.getByRole('button', { name: /^Make .Bob. the host/ }).click();
    await bob.until((view) => view.host === bob.id);
    bob.send({ type: 'start' });
    await bob.finish();
    bob.send({ type: 'make_host', player: bob.view.players[0].id });
    await page.locator('.tally li', { hasText: /Bob1 game1win/ }).waitFor();
    await assertAccessible(page);
    answerConfirm(page);
    await button(page, 'Clear the tally').click();
    await page.locator('.tally').waitFor({ state: 'hidden' });
  });

  test('the big screen hides the code from the page, the title and the address, and reloads', async (t) => {
    const tv = await open(t, TV);
    const server = await startServer(t);
    const code = await server.room();
    const host = await scriptedPlayer(t, server, code, 'Ana');
    const traces = async () =>
      [await tv.innerHTML('body'), await tv.title(), tv.url()].filter((it) => it.includes(code));
    await tv.goto(`${server.lan}/r/${code}`);
    await button(tv, 'Big screen').click();
    await sees(tv, 'Scan to play');
    assert.equal((await traces()).length, 3);
    await assertAccessible(tv);
    await button(tv, 'Hide the code').click();
    assert.deepEqual(await traces(), []);
    await tv.reload();
    await sees(tv, 'The code is hidden');
    host.send({ type: 'start' });
    await tv.locator('.board').waitFor();
    assert.deepEqual(await traces(), []);
    await button(tv, 'Hide the code').click();
    await sees(tv, code);
  });
});
