// Face Up's junior and memory variants: choosing them, playing them, and their best times.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  endGame,
  findSuspect,
  joinRoom,
  SCREENS,
  sees,
  startGame,
  tap,
  TV,
  winRace,
} from './rig/browser.js';
import { boxes, overlap, trackView } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { stageViews } from './rig/staged-views.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();
const variant = (page, name) => page.getByRole('checkbox', { name: new RegExp(`^${name}`) });
const card = (page, index) => page.locator('.card').nth(index);
const drawn = (locator) =>
  locator.locator('use').evaluateAll((all) => all.map((it) => it.getAttribute('href')));

test('a first lobby shows no variant, and a chosen one reaches everybody’s lesson and the big screen', async (t) => {
  const [guest, tv] = [await open(t), await open(t, TV)];
  const { page, server, code, bob } = await roomOfTwo(t);
  await joinRoom(guest, server.lan, code, 'Cy');
  await tv.goto(`${server.lan}/tv/${code}`);
  assert.equal(await page.locator('.variant:visible').count(), 0);

  await page.locator('.settings summary').first().click();
  await variant(page, 'Junior').check();
  await variant(page, 'Memory').check();
  await bob.until(({ setup }) => setup.settings.lineup === 'junior' && setup.settings.memory);
  await assertAccessible(page);
  for (const other of [guest, tv]) {
    await sees(other, '12 large suspects');
    await sees(other, 'Remember who is where');
  }
  await guest.locator('.settings summary').first().click();
  assert(await guest.locator('#memory').isDisabled());
  const parts = await drawn(guest.locator('.lesson .board'));
  assert.deepEqual(
    parts.filter((part) => /top-2|middle-2|bottom-3/.test(part)),
    [],
  );

  await button(guest, 'Try a race').tap();
  for (const [hidden, said] of [
    [0, 'about to turn over'],
    [2, 'Stolen from memory'],
    [2, 'Kept!'],
  ]) {
    if (hidden) await button(guest, 'Next race').tap();
    const wanted = await findSuspect(guest);
    assert.equal(await guest.locator('.card[data-down]').count(), hidden);
    await tap(guest, wanted);
    await sees(guest, said);
  }
  await variant(page, 'Junior').uncheck();
  await bob.until(({ setup }) => setup.settings.lineup === 'full');
});

test('junior is four large cards by three on every screen, and takes its own keys', async (t) => {
  const tv = await open(t, TV);
  const { page, server, code, bob } = await roomOfTwo(t, { settings: { lineup: 'junior' } });
  await tv.goto(`${server.lan}/tv/${code}`);
  await startGame(page);
  const { place } = await findSuspect(page, 1);
  await tv.locator('.clues[data-open]').waitFor();
  for (const [screen, { viewport }] of [
    [tv, TV],
    ...Object.values(SCREENS).map((it) => [page, it]),
  ]) {
    await screen.setViewportSize(viewport);
    const [cards, others] = [
      await boxes(screen, '.card'),
      await boxes(screen, '.clues, .status, .photo-finish, .roster'),
    ];
    assert.deepEqual(
      ['x', 'y'].map((axis) => new Set(cards.map((it) => it[axis])).size),
      [4, 3],
    );
    assert(cards.every((it) => it.width >= 80 && !others.some((other) => overlap(it, other))));
    for (const { left, top, right, bottom } of [...cards, ...others])
      assert(left >= 0 && top >= 0 && right <= viewport.width && bottom <= viewport.height);
  }
  await page.keyboard.type(`E1A4${place}`);
  await bob.until(({ game }) => game.races_done === 1);
  assert.equal(bob.view.game.detectives[0].cards, 1);
  assert.match(await page.locator('.progress').innerText(), /18/);
});

test('in memory a card won turns face down, leaves no trace, and can be stolen', async (t) => {
  const tv = await open(t, TV);
  const settings = { lineup: 'junior', memory: true };
  const { page, server, code, bob } = await roomOfTwo(t, { settings });
  await tv.goto(`${server.lan}/tv/${code}`);
  await startGame(page);
  const { index, place } = await findSuspect(page, 1);
  await bob.win();
  for (const screen of [page, tv]) {
    await card(screen, index).and(screen.locator('[data-down]')).waitFor();
    assert.equal(
      await card(screen, index).getAttribute('aria-label'),
      `${place}, face down, held by \u2068Bob\u2069`,
    );
    assert.deepEqual(await drawn(card(screen, index)), ['#card-back']);
    assert.equal(await screen.locator('.flying-card').count(), 0);
  }
  await assertAccessible(page);
  // Twelve suspects come up in eighteen races, so one that Bob holds must.
  for (let race = 2; bob.view.game.last.call !== 'transfert_de_prisonnier'; race++) {
    const wanted = await findSuspect(page, race);
    await (bob.view.game.suspects[wanted.index].holder ? winRace(page, race) : bob.win());
    await bob.until(({ game }) => game.races_done === race);
  }
  await page.reload();
  await sees(page, 'Find this suspect');
  assert.match(
    await card(page, bob.view.game.last.suspect).getAttribute('aria-label'),
    /face down, held by you/,
  );

  await endGame(page);
  await page.locator('.held-suspects .face').first().waitFor();
  await page.goto(`${server.lan}/replay/${bob.view.replay}`);
  await button(page, 'Next race').click();
  await page.locator('.clues[data-open]').waitFor();
  await card(page, index).and(page.locator('[data-down]')).waitFor();
});

test('in memory a card stays face up through its verdict, and turns during a long pause', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { memory: true } });
  const stage = await stageViews(page);
  await page.clock.install();
  const live = trackView(page);
  await joinRoom(page, server.lan, code, 'Ana');
  await startGame(page);
  const { index, place } = await findSuspect(page, 1);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
  const last = { winner: live.id, suspect: index, call: 'haut_les_mains', from: null, finish: [] };
  await stage({
    '/game/race': null,
    '/game/races_done': 1,
    '/game/last': last,
    [`/game/suspects/${index}`]: { holder: live.id },
  });
  assert((await page.locator('#spoken').textContent()).endsWith(`${place} turns face down.`));
  assert.equal((await drawn(card(page, index))).length, 3);
  await page.clock.runFor(1500);
  assert.deepEqual(await drawn(card(page, index)), ['#card-back']);
});

test('a variant is played against the clock from the home page, and its times are kept apart', async (t) => {
  const page = await open(t, { reducedMotion: 'reduce' });
  const server = await startServer(t);
  const live = trackView(page);
  const released = '[{"replay":"earlier","ms":41230,"date":1790000000000}]';
  await page.goto(server.lan);
  await page.evaluate((it) => localStorage.setItem('photofinish.bests', it), released);
  await page.getByText('Variants').tap();
  await variant(page, 'Junior').check();
  await variant(page, 'Memory').check();
  await assertAccessible(page);
  await button(page, 'Against the clock').tap();
  for (let race = 1; race <= 18; race++) await winRace(page, race);
  await sees(page, 'First time set');
  await sees(page, 'Your best times on this device · Junior + Memory');
  assert.match(
    await page.getByLabel('Your result, as text').inputValue(),
    /Junior \+ Memory\n.*18 suspects/,
  );
  const stored = (key) => page.evaluate((key) => localStorage.getItem(`photofinish.${key}`), key);
  assert.equal(await stored('bests'), released);
  assert.equal(JSON.parse(await stored('bests.junior.memory'))[0].replay, live.view.replay);

  await page.goto(server.lan);
  await sees(page, /41\.23.s/);
  assert.deepEqual(await page.locator('.solo-times h2').allTextContents(), [
    'Your best times',
    'Your best times · Junior + Memory',
  ]);
});
