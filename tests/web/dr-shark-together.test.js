// Dr. Shark with everybody diving at once, and what a spy can do while waiting in turns.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  enterName,
  joinRoom,
  sees,
  startGame,
  TV,
} from './rig/browser.js';
import { autoplay, circle, moveTo, press, rub, shows, stopSearch } from './rig/dr-shark.js';
import { boxes, trackDownloads } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { stageViews } from './rig/staged-views.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom } = suite();
const TOGETHER = { pace: 'together', think_s: 0, search_s: 120 };
const calm = { reducedMotion: 'reduce' };

const diverOf = (view, id) => view.game.together.divers.find(({ spy }) => spy === id);
const inWater = (spy) => spy.until(({ me }) => me.game?.can.includes('surface'));

/** Ana in a page, with Bob and Cat, who are about to choose their first sectors. */
async function threeSpies(t, settings, prepare = () => {}) {
  const room = await emptyRoom(t, {
    game: 'dr_shark',
    settings: { ...TOGETHER, ...settings },
    ...calm,
  });
  const { page, server, code } = room;
  const prepared = await prepare(page);
  await joinRoom(page, server.lan, code, 'Ana');
  const [bob, cat] = [
    await scriptedPlayer(t, server, code, 'Bob'),
    await scriptedPlayer(t, server, code, 'Cat'),
  ];
  await sees(page, 'Cat');
  await startGame(page);
  await Promise.all([bob, cat].map((spy) => spy.until(({ game }) => game)));
  return { ...room, bob, cat, prepared, ana: bob.view.players[0].id };
}

async function dive({ page, bob, cat }, [own, bobs, cats]) {
  bob.send({ type: 'move', sector: bobs });
  cat.send({ type: 'move', sector: cats });
  await moveTo(page, own);
  await Promise.all([bob, cat].map(inWater));
}

async function takeFromHeap(spy) {
  spy.send({ type: 'pick', piece: spy.view.me.game.picks[0] });
  await spy.until(({ me }) => !me.game.can.includes('pick'));
}

test('a round goes from the secret choice to the hauls, on a phone and the big screen', async (t) => {
  const room = await threeSpies(t, { rounds: 2 });
  const { page, server, code, bob, cat } = room;
  const tv = await open(t, { ...TV, ...calm });
  await tv.goto(`${server.lan}/tv/${code}`);
  await sees(tv, '3 spies are choosing.');
  bob.send({ type: 'move', sector: 'e' });
  await moveTo(page, 'a');
  await sees(page, 'You chose A.');
  await sees(page, /Still choosing: .Cat.\./);
  await page.reload();
  await page.locator('.lane[data-sector=a][data-look=here]').waitFor();
  cat.send({ type: 'move', sector: 'b' });
  await page.locator('.blind').waitFor();
  assert.equal(await page.locator('.diver-strip > *').count(), 2);
  await tv.locator('.diver .heap-pieces').waitFor();
  assert.equal(await tv.locator('.diver .blind-watch').count(), 2);
  await assertAccessible(page);
  await assertAccessible(tv);

  await button(page, 'Pause').click();
  await page.locator('.dive-countdown').waitFor();
  await button(page, 'Resume').click();
  await stopSearch(page);
  await page.getByRole('button', { name: /^Watch .Bob/ }).click();
  await page.locator('.heap-pieces').waitFor();
  await page.getByRole('button', { name: /^Watch .Cat/ }).click();
  await page.locator('.blind-watch').waitFor();
  cat.send({ type: 'hand', slot: 1, x: 90, y: 90 });
  for (const screen of [page, tv]) await screen.locator('.glove[data-shown]').waitFor();
  await takeFromHeap(bob);
  cat.send({ type: 'surface' });

  for (const screen of [page, tv]) await sees(screen, /New lead for .Bob. \(\+1\): loose pieces/);
  assert.deepEqual((await page.locator('.gain b').allTextContents()).sort(), ['+0', '+0', '+1']);
  await assertAccessible(page);
  // Bob leads, so he loses the one space of C, and Ana chooses with the hauls on show.
  bob.send({ type: 'move', sector: 'c' });
  cat.send({ type: 'move', sector: 'a' });
  await press(page, '.lane[data-look=open][data-sector=c]');
  await bob.until((view) => diverOf(view, bob.id).lost);
  await sees(page, 'You will dive in C.');
  bob.send({ type: 'move', sector: 'b' });
  for (const spy of [bob, cat]) await inWater(spy).then(() => spy.send({ type: 'surface' }));
  await stopSearch(page);
  await page.locator('.shark-results').waitFor();

  await page.goto(`${server.lan}/replay/${bob.view.replay}`);
  await button(page, 'Next search').click();
  await page.locator('.hauls-panel li').nth(2).waitFor();
});

test('from a link to a first dive together takes at most 160 KiB', async (t) => {
  const { page, server, code } = await emptyRoom(t, {
    game: 'dr_shark',
    settings: TOGETHER,
    locale: 'fr-FR',
  });
  const assertWithinBudget = trackDownloads(t, page);
  await joinRoom(page, server.lan, code, 'Ana');
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await button(page, 'Lancer la partie').click();
  await bob.until(({ game }) => game);
  bob.send({ type: 'move', sector: 'b' });
  await moveTo(page, 'a');
  await page.locator('button.pad').first().waitFor();
  await assertWithinBudget();
});

test('a spy who loses a space is told to whom, and chooses again', async (t) => {
  const room = await threeSpies(t);
  const { page, bob, cat } = room;
  await dive(room, 'eab');
  const { heap } = diverOf(bob.view, room.ana).search;
  await press(page, `.heap-pieces [data-slot="${heap.findIndex(({ piece }) => piece.clue)}"]`);
  for (const spy of [bob, cat]) spy.send({ type: 'surface' });
  await bob.until(({ game }) => game.round === 2);
  bob.send({ type: 'move', sector: 'c' });
  cat.send({ type: 'move', sector: 'a' });
  await moveTo(page, 'c');
  await sees(page, /You lost C to .Bob.\. Choose again\./);
  await moveTo(page, 'd');
  await page.locator('.scoop').waitFor();
});

test('a piece that another takes is seen to go, and a first shark is forgiven', async (t) => {
  const room = await threeSpies(t, {}, stageViews);
  const { page, bob, ana, prepared: stage } = room;
  await dive(room, 'abc');
  const { divers } = bob.view.game.together;
  const path = (id) => `/game/together/divers/${divers.findIndex(({ spy }) => spy === id)}/search`;
  await press(page, 'button.pad:nth-child(2)');
  await stage({ [`${path(ana)}/gone`]: [diverOf(bob.view, ana).search.reach[1]] });
  assert.equal(await page.locator('.gone').count(), 2);
  const shark = { category: 'plans', shape: 'round_flat', clue: null };
  await stage({ [`${path(bob.id)}/forgiven`]: shark });
  await page.locator('.diver-strip [data-bitten]').waitFor();
  assert.equal(await page.locator('.flash').count(), 0);
  await stage({ [`${path(ana)}/forgiven`]: shark });
  await page.locator('#spoken', { hasText: 'Shark! Forgiven once.' }).waitFor();
  await sees(page, 'last chance');
});

test('the scoop grows under a finger and by keys, and shows the risk of losing a colour', async (t) => {
  const room = await threeSpies(t);
  const { page, bob, ana } = room;
  await dive(room, 'dab');
  await button(page, 'Grab 14').waitFor();
  await sees(page, 'The first shark is forgiven');
  await rub(page, '.scoop', [[0.5, 0.5]]);
  await sees(page, 'Risk of losing a colour: 0%');
  await rub(page, '.scoop', [
    [0.5, 0.5],
    [0.7, 0.7],
    [0.99, 0.99],
  ]);
  await button(page, 'Grab 20').waitFor();
  // 10 of the 130 pieces are sharks, and it takes two of them.
  await sees(page, 'Risk of losing a colour: 48%');
  await assertAccessible(page);
  for (const key of ['ArrowDown', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await bob.until((view) => diverOf(view, ana).search.handful.length === 18);
});

test('the page proposes diving together, once, and gives the length of each pace', async (t) => {
  const page = await open(t, calm);
  const server = await startServer(t);
  const chosen = (name) => page.locator('.paces [aria-pressed=true]', { hasText: name }).waitFor();
  async function switchTo(title) {
    await page.locator('.settings summary').first().click();
    await page.locator('#game').selectOption(title);
    await page.locator('h1', { hasText: title }).waitFor();
  }
  await page.goto(server.lan);
  await button(page, 'Play with friends').last().click();
  await enterName(page, 'Ana');
  await chosen('All at once');

  const code = await server.room();
  await joinRoom(page, server.lan, code, 'Ana');
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await switchTo('Dr. Shark');
  await chosen('All at once');
  const { together, turns } =
    (await bob.until(({ forecast }) => forecast), bob.view.forecast.minutes_by_pace);
  assert.deepEqual(
    await page.locator('.paces small').allTextContents(),
    [together, turns].map((it) => `${it}\u00a0min`),
  );
  await page.getByRole('button', { name: 'In turns' }).click();
  await chosen('In turns');
  await switchTo('Face Up');
  await switchTo('Dr. Shark');
  await chosen('In turns');
});

test('in turns, a waiting spy practises until their turn, and the host hurries the bots', async (t) => {
  const { page, server, code } = await emptyRoom(t, {
    game: 'dr_shark',
    settings: { think_s: 0, search_s: 120 },
    ...calm,
  });
  await joinRoom(page, server.lan, code, 'Ana');
  const bob = await scriptedPlayer(t, server, code, 'Bob');
  await button(page, 'Easy').click();
  await bob.until(({ players }) => players.length === 3);
  await startGame(page);
  const turnOf = ({ game }) => game?.turn && game.turn.spy !== bob.view.players[2].id;
  await bob.until(turnOf);
  if (bob.view.game.turn.spy !== bob.id) await moveTo(page);
  await bob.until(({ game }) => game.turn.spy === bob.id);
  await button(page, 'Hurry the bots').click();
  await bob.until(({ hurry }) => hurry);
  await button(page, 'Practise').click();
  await sees(page, 'Piece 1 of 8.');
  await rub(page, '.practice-panel .pad', circle(0.2, 20));
  await shows(page, (share) => share > 0);
  await assertAccessible(page);
  autoplay(bob);
  bob.send({ type: 'ping' });
  await page.locator('[data-mine] .lanes').waitFor();
  assert.equal(await page.locator('.practice-panel').count(), 0);
});

test('the first shark of a handful is said to be forgiven, and the second loses its colour', async (t) => {
  const room = await threeSpies(t, {}, stageViews);
  const { page, bob, ana, prepared: stage } = room;
  await dive(room, 'dab');
  await page.locator('.scoop').waitFor();
  const at = bob.view.game.together.divers.findIndex(({ spy }) => spy === ana);
  const path = `/game/together/divers/${at}/search`;
  const shark = (category, handle) => ({
    handle,
    piece: { category, shape: 'round_flat', clue: null },
  });
  await stage({
    [`${path}/handful`]: ['plans', 'gadgets'].map(shark),
    '/me/game/largest_handful': 0,
  });
  await sees(page, 'The first shark is forgiven.');
  await stage({ [`${path}/sorted`]: [0] });
  assert.doesNotMatch(await page.locator('.current-piece').innerText(), /forgiven/);
  await stage({ [`${path}/sorted`]: [0, 1], [`${path}/lost`]: ['gadgets'] });
  assert.deepEqual(await page.locator('.pile-pieces > b').allInnerTexts(), ['forgiven', '✕ lost']);
});

test('a spy who has surfaced early practises or watches, until the dive ends', async (t) => {
  const room = await threeSpies(t);
  const { page, bob, cat } = room;
  assert(await button(page, 'Practise').isHidden());
  await dive(room, 'abc');
  await stopSearch(page);
  await button(page, 'Practise').click();
  await sees(page, 'Piece 1 of 8.');
  await assertAccessible(page);
  await button(page, 'Practise').click();
  await page.locator('.blind-watch').waitFor();
  await button(page, 'Practise').click();
  await page.locator('.practice-panel').waitFor();
  for (const spy of [bob, cat]) spy.send({ type: 'surface' });
  await page.locator('[data-mine] .lanes').waitFor();
  assert(await button(page, 'Practise').isHidden());
});

test('a tablet that is held upright gives its whole width to the big screen', async (t) => {
  const { server, code } = await threeSpies(t);
  const tv = await open(t, { ...calm, viewport: { width: 768, height: 1024 } });
  await tv.goto(`${server.lan}/tv/${code}`);
  await tv.locator('.lane').first().waitFor();
  const [lane] = await boxes(tv, '.lane');
  assert(lane.width > 0.85 * 768, `${lane.width} px`);
});

test('six hauls leave one’s own dossier in sight on a phone, and fill their panel on the big screen', async (t) => {
  const { page, server, code } = await emptyRoom(t, {
    game: 'dr_shark',
    settings: TOGETHER,
    ...calm,
  });
  await joinRoom(page, server.lan, code, 'Ana');
  const others = [];
  for (const name of ['Bob', 'Cat', 'Dan', 'Eve', 'Fay'])
    others.push(await scriptedPlayer(t, server, code, name));
  const tv = await open(t, { ...TV, ...calm });
  await tv.goto(`${server.lan}/tv/${code}`);
  await startGame(page);
  for (const [at, spy] of others.entries()) {
    await spy.until(({ game }) => game);
    spy.send({ type: 'move', sector: 'abbce'[at] });
  }
  await moveTo(page, 'a');
  await inWater(others[4]).then(() => takeFromHeap(others[4]));
  for (const spy of others.slice(0, 4))
    await inWater(spy).then(() => spy.send({ type: 'surface' }));
  await stopSearch(page);
  for (const screen of [page, tv]) await screen.locator('.hauls li').nth(5).waitFor();
  const [[list], [own]] = [await boxes(page, '.dossiers'), await boxes(page, '.dossier')];
  assert(
    own.bottom <= list.bottom && own.top - list.top < list.height / 2,
    `${list.bottom - own.top} px are left for the dossier`,
  );
  const [[panel], [hauls]] = [await boxes(tv, '.hauls-panel'), await boxes(tv, '.hauls ul')];
  assert(hauls.height > 0.75 * panel.height);
});
