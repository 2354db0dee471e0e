// Who is said to have won: on a phone, on the big screen and in the replay.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  answerConfirm,
  assertAccessible,
  button,
  endGame,
  findSuspect,
  joinRoom,
  sees,
  startGame,
  TV,
  winRace,
} from './rig/browser.js';
import { autoplay } from './rig/dr-shark.js';
import { trackView } from './rig/observe.js';
import { GAME_KINDS, startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();
const FRENCH_TV = { ...TV, locale: 'fr-FR' };
const plain = (text) => text.replace(/[\u2068\u2069]/g, '').replace(/\s+/g, ' ');
const outcome = async (page) => plain(await page.locator('.outcome').innerText());
const cups = (page) => page.locator('.winners').count();

async function openReplayResults(page, server, { replay }) {
  await page.goto(`${server.lan}/replay/${replay}`);
  await page.getByRole('slider').press('End');
}

/** Returns a function that counts fanfares, by a note that nothing else in Face Up plays. */
async function listenForFanfares(page) {
  const onNews = await page.evaluateHandle(() => {
    const onNews = [];
    window.OscillatorNode = class extends OscillatorNode {
      constructor(audio, options) {
        super(audio, options);
        onNews.push(options.frequency);
      }
    };
    return onNews;
  });
  return () => onNews.evaluate((all) => all.filter((hertz) => hertz === 784).length);
}

describe('winners', { concurrency: 2 }, () => {
  for (const game of GAME_KINDS) {
    test(`${game}: at nil all nobody wins, on any screen`, async (t) => {
      const [page, tv] = [await open(t), await open(t, FRENCH_TV)];
      const server = await startServer(t);
      const code = await server.room({}, game);
      await joinRoom(page, server.lan, code, 'Ana');
      const bob = await scriptedPlayer(t, server, code, 'Bob');
      await tv.goto(`${server.lan}/tv/${code}`);
      await startGame(page);
      await endGame(page);
      assert.equal(await outcome(page), 'Nobody wins. Nobody scored.');
      assert.equal(await outcome(tv), 'Personne ne gagne. Personne n’a marqué.');
      assert.deepEqual([await cups(page), await cups(tv)], [0, 0]);
      assert.equal(await page.locator('.rank, .helicopter .figure').count(), 0);
      await assertAccessible(page);
      await openReplayResults(page, server, bob.view);
      assert.equal(await outcome(page), 'Nobody wins. Nobody scored.');
      assert.equal(await cups(page), 0);
    });
  }

  test('a game that ends while its screens are still loading shows its results', async (t) => {
    const tv = await open(t, TV);
    const server = await startServer(t);
    const code = await server.room();
    const bob = await scriptedPlayer(t, server, code, 'Bob');
    bob.send({ type: 'start' });
    await bob.until(({ game }) => game);
    const live = trackView(tv);
    await tv.route('**/face-up/faces.svg', async (route) => {
      await live.until(() => true);
      bob.send({ type: 'end' });
      await live.until(({ replay }) => replay);
      await route.continue();
    });
    await tv.goto(`${server.lan}/tv/${code}`, { waitUntil: 'commit' });
    assert.equal(await outcome(tv), 'Game given up.');
  });

  test('a solo run that is given up is no win, and sets no time', async (t) => {
    const page = await open(t);
    await page.goto((await startServer(t)).lan);
    await button(page, 'Against the clock').click();
    await winRace(page, 1);
    await findSuspect(page, 2);
    await endGame(page);
    assert.equal(await outcome(page), 'Game given up.');
    assert.equal(await cups(page), 0);
    assert.equal(await page.evaluate(() => localStorage.getItem('photofinish.bests')), null);
    await button(page, 'Français').click();
    await sees(page, 'Partie abandonnée.');
  });

  test('a win has a cup and a fanfare, and outlasting a removed opponent has neither', async (t) => {
    const { page, bob } = await roomOfTwo(t);
    const fanfares = await listenForFanfares(page);
    await startGame(page);
    await winRace(page, 1);
    await findSuspect(page, 2);
    await endGame(page);
    assert.equal(await outcome(page), 'You win!');
    assert.deepEqual([await cups(page), await fanfares()], [1, 1]);

    await button(page, 'Rematch').click();
    await winRace(page, 1);
    await findSuspect(page, 2);
    bob.send({ type: 'leave' });
    await page.locator('.roster li', { hasText: 'Bob' }).waitFor({ state: 'detached' });
    await endGame(page);
    assert.equal(await outcome(page), 'Nobody wins. There was nobody left to play against.');
    assert.deepEqual([await cups(page), await fanfares()], [0, 1]);
  });

  test('a winner for whom a bot stood in is marked on every screen', async (t) => {
    const tv = await open(t, FRENCH_TV);
    const { server, code, page, bob } = await roomOfTwo(t);
    const watcher = await scriptedPlayer(t, server, code, null);
    await tv.goto(`${server.lan}/tv/${code}`);
    await startGame(page);
    await bob.win();
    bob.drop();
    await button(page, 'Menu').click();
    await page
      .getByRole('group', { name: /stand in for .Bob/ })
      .getByText('Hard')
      .click();
    await watcher.until(({ game }) => game.races_done > 1);
    answerConfirm(page);
    await button(page, 'End the game').click();
    assert.equal(await outcome(page), 'Bob wins! With a stand-in’s help.');
    assert.equal(await outcome(tv), 'Bob gagne ! Avec l’aide d’un robot remplaçant.');
    await openReplayResults(page, server, watcher.view);
    assert.equal(await outcome(page), 'Bob wins! With a stand-in’s help.');
  });

  for (const game of ['face_up', 'dr_shark']) {
    test(`${game}: the standings mark a seat that a bot played, and no other`, async (t) => {
      const { page, server, code } = await emptyRoom(t, { game });
      const ana = await scriptedPlayer(t, server, code, 'Ana');
      const bob = await scriptedPlayer(t, server, code, 'Bob');
      const moves = ({ game }) => game.races_done ?? game.spies.filter((spy) => spy.space).length;
      if (game === 'dr_shark') autoplay(ana);
      ana.send({ type: 'start' });
      await bob.until((view) => view.game);
      bob.drop();
      await ana.until(({ players }) => !players[1].connected);
      ana.send({ type: 'stand_in', player: bob.id, level: 'hard' });
      await ana.until((view) => moves(view) > 1);
      ana.send({ type: 'end' });
      await ana.until(({ replay }) => replay);
      await openReplayResults(page, server, ana.view);
      const marked = page.locator('.standings li, .dossier').filter({ hasText: 'a bot stood in' });
      assert.equal(await marked.locator('.name').innerText(), 'Bob');
    });
  }

  test('a winner who is removed just after the end stays on every screen, and in the tally', async (t) => {
    const [page, tv] = [await open(t), await open(t, FRENCH_TV)];
    const server = await startServer(t);
    const code = await server.room({ pause_ms: 0 });
    const host = await scriptedPlayer(t, server, code, 'Cy');
    const bob = await scriptedPlayer(t, server, code, 'Bob');
    await joinRoom(page, server.lan, code, 'Ana');
    await tv.goto(`${server.lan}/tv/${code}`);
    host.send({ type: 'start' });
    await bob.race();
    await bob.finish();
    host.send({ type: 'remove', player: bob.id });
    await page.locator('.tally li', { hasText: /Bob1 game · has left1win/ }).waitFor();
    await tv.locator('.tally li', { hasText: /Bob1 partie · a quitté le salon1/ }).waitFor();
    await page.reload();
    assert.equal(await outcome(page), 'Bob wins!');
    assert.equal(await outcome(tv), 'Bob gagne !');
    assert.equal(await page.locator('.standings .name').first().innerText(), 'Bob');
    await openReplayResults(page, server, host.view);
    assert.equal(await outcome(page), 'Bob wins!');
    host.send({ type: 'lobby' });
    await tv.locator('.tv-lobby .tally li', { hasText: 'Bob' }).waitFor();

    // Bob, who is only in the tally now, was no opponent in this game for one.
    await page.goto(`${server.lan}/r/${code}`);
    answerConfirm(page);
    await button(page, 'Leave the room').click();
    await host.until(({ players }) => players.length === 1);
    host.send({ type: 'start' });
    await host.win();
    host.send({ type: 'end' });
    assert.equal(await outcome(tv), 'Partie abandonnée.');
  });
});
