// With no pause between races, a slower player's tap comes when the next race is already open.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findSuspect, startGame, tap } from './rig/browser.js';
import { suite } from './rig/suite.js';

const { roomOfTwo } = suite();

/** The page's clock moves only when the test moves it, so that a busy machine changes nothing. */
async function firstRace(t) {
  const { page, bob } = await roomOfTwo(t);
  await page.evaluate(() => {
    window.claims = [];
    window.clock = performance.now();
    performance.now = () => window.clock;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
      const { type, race, suspect } = JSON.parse(text);
      if (type === 'claim') window.claims.push([race, suspect]);
      send.call(this, text);
    };
  });
  await startGame(page);
  const card = await findSuspect(page, 1);
  return {
    page,
    bob,
    card,
    first: (await bob.race()).id,
    pass: (ms) => page.evaluate((ms) => (window.clock += ms), ms),
    claims: () => page.evaluate(() => window.claims),
    async second() {
      await findSuspect(page, 2);
      return bob.until(({ game }) => game.races_done === 1 && game.race?.id);
    },
  };
}

const presses = { tap, 'typed claim': (page, { place }) => page.keyboard.type(place) };
for (const [name, press] of Object.entries(presses)) {
  test(`a ${name} on the suspect just caught goes to the race just lost, and costs nothing`, async (t) => {
    const { page, bob, card, first, second, pass, claims } = await firstRace(t);
    await bob.win();
    const next = await second();
    await pass(490);
    await press(page, card);
    const wanted = await findSuspect(page, 2);
    await press(page, wanted);
    assert.deepEqual(await claims(), [
      [first, card.index],
      [next, wanted.index],
    ]);
    await bob.until(({ game }) => game.races_done === 2);
    assert.equal(bob.view.game.last.winner, bob.view.players[0].id);
  });
}

test('half a second after the verdict, that suspect is a claim in the new race', async (t) => {
  const { page, bob, card, second, pass, claims } = await firstRace(t);
  await bob.win();
  const next = await second();
  await pass(510);
  await tap(page, card);
  assert.deepEqual(await claims(), [[next, card.index]]);
});

test('any other suspect is at once a claim in the new race', async (t) => {
  const { page, bob, card, second, claims } = await firstRace(t);
  await bob.win();
  const next = await second();
  await tap(page, card.wrong);
  assert.deepEqual(await claims(), [[next, (card.index + 1) % 36]]);
});

test('whoever has claimed a suspect can at once claim it in the new race', async (t) => {
  const { page, card, first, second, claims } = await firstRace(t);
  await tap(page, card);
  const next = await second();
  await tap(page, card);
  assert.deepEqual(await claims(), [
    [first, card.index],
    [next, card.index],
  ]);
});
