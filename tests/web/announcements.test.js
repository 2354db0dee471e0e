// Whatever changes a player's position is told, truly, when it happens.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { button, endGame, joinRoom, sees, startGame } from './rig/browser.js';
import { press, readyToDive } from './rig/dr-shark.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { stageViews } from './rig/staged-views.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();
const told = (page, text) => page.locator('#toast', { hasText: text }).locator('p').waitFor();

test('a forfeit, a removal, a change of host and a departure are told', async (t) => {
  const settings = { forfeit: true, pause_ms: 0 };
  const { page, server, code } = await emptyRoom(t, { settings });
  const people = [];
  for (const name of ['Bob', 'Cat', 'Dan'])
    people.push(await scriptedPlayer(t, server, code, name));
  const [bob, cat, dan] = people;
  await joinRoom(page, server.lan, code, 'Ana');
  bob.send({ type: 'start' });
  await bob.win();
  await bob.claim({ wrongly: true });
  await told(page, /Bob. loses a suspect/);
  bob.send({ type: 'remove', player: dan.id });
  await told(page, /Dan. is no longer in the room/);
  bob.send({ type: 'make_host', player: cat.id });
  await told(page, /Cat. is now the host/);
  bob.send({ type: 'leave' });
  await told(page, /Bob. is no longer in the room/);
});

test('a placing, a move and a dive that time out are told', async (t) => {
  const settings = { think_s: 2, search_s: 120 };
  const { page, server, code } = await emptyRoom(t, { game: 'dr_shark', settings });
  await joinRoom(page, server.lan, code, 'Ana');
  await scriptedPlayer(t, server, code, 'Bob');
  await startGame(page);
  for (const text of ['is placed at random', 'is moved at random', 'search has begun'])
    await told(page, new RegExp(`Time ran out: .*${text}`));
});

async function stagedGame(t, sector) {
  const page = await open(t, { reducedMotion: 'reduce' });
  const stage = await stageViews(page);
  const { bob } = await readyToDive(t, page, sector);
  await bob.until(({ game }) => game.turn.task === 'dive' && game.turn.spy !== bob.id);
  return { page, stage, bob };
}

test('an exchange, a spoilt handful and a Service that was lost are each told as such', async (t) => {
  const { page, stage, bob } = await stagedGame(t, 'a');
  const { game } = bob.view;
  const clue = (part) => ({ proof: 'submarine', part });
  const from = game.dossiers.findIndex(({ spies }) => !spies.includes(bob.id));
  const served = { type: 'served', from, took: clue(0), proofs: [], their_proofs: [] };
  const search = { type: 'searched', sector: 'd', ending: 'complete', points: 0 };
  const searched = { ...search, kept: [], returned: [], proofs: [] };
  const stories = [
    [{ ...served, service: 'paoletta', gave: [] }, /Paoletta takes a piece from .Ana/],
    [{ ...served, service: 'babanipoulos', gave: [clue(1), clue(2)] }, /swaps two of .Bob/],
    [{ ...searched, lost: ['plans'] }, /Spoilt by sharks!.*Lost to sharks: Plans/],
    [
      { ...searched, not_offered: [{ service: 'paoletta', why: 'nothing_to_take' }] },
      /No Paoletta: no opponent has a loose piece/,
    ],
    [{ type: 'declined' }, /Bob. lets the Service go/],
    [{ type: 'declined', timed_out: true }, /Bob. ran out of time/],
  ];
  let number = game.news.at(-1)?.number ?? 0;
  await stage({ '/game/turn': { spy: bob.id, task: 'move', until: null } });
  for (const [story, text] of stories) {
    await stage({ '/game/news': [{ number: ++number, spy: bob.id, story }] });
    await page.locator('.news, #toast p', { hasText: text }).waitFor();
  }
});

test('Wanted follows what this search has kept, and leaves out a colour that is lost', async (t) => {
  const { page, stage, bob } = await stagedGame(t, 'd');
  await press(page, '.dive');
  await press(page, '.grab');
  await page.locator('[data-step=sort]').waitFor();
  const { dossiers, designs } = bob.view.game;
  const own = dossiers.findIndex(({ spies }) => !spies.includes(bob.id));
  const parts = (proof, ...parts) => parts.map((part) => ({ proof, part }));
  const wanted = () =>
    page.locator('.wanted > span').evaluateAll((all) => all.map((it) => it.ariaLabel));
  await stage({ [`/game/dossiers/${own}/loose`]: parts('submarine', 0, 1, 2) });
  assert.deepEqual(await wanted(), ['Submarine, piece 4 (Plans), completes a proof']);
  await sees(page, /★.completes a proof/);
  await stage({ '/game/search/lost': ['plans'] });
  assert.deepEqual(await wanted(), []);

  const { category, shapes } = designs.find(({ proof }) => proof === 'submarine');
  await stage({
    '/game/search/sector': 'a',
    '/game/search/kept': [{ category, shape: shapes[2], clue: { proof: 'submarine', part: 2 } }],
    [`/game/dossiers/${own}/loose`]: parts('submarine', 0, 1),
  });
  assert.match(String(await wanted()), /Submarine, piece 4 .Plans., completes a proof$/);
  assert.equal((await wanted()).length, 1);
});

test('four spies are offered two teams', async (t) => {
  const { page, server, code } = await emptyRoom(t, {
    game: 'dr_shark',
    settings: { teams: true },
  });
  await joinRoom(page, server.lan, code, 'Ana');
  for (const name of ['Bob', 'Cat', 'Dan']) await scriptedPlayer(t, server, code, name);
  await page.locator('.teams').waitFor();
  await page.locator('.seat-settings summary').click();
  await page.getByLabel(/^Team, .Ana/).waitFor();
  const options = page.getByLabel(/^Team, .Ana/).locator('option');
  assert.deepEqual(await options.allTextContents(), ['any', '1', '2']);
});

test('a player who was timed in few races has no median', async (t) => {
  const { page, server, code, bob } = await roomOfTwo(t);
  const cat = await scriptedPlayer(t, server, code, 'Cat');
  await startGame(page);
  await cat.win();
  await bob.until(({ game }) => game.races_done === 1);
  for (let races = 0; races < 4; races++) await bob.win();
  await endGame(page);
  const median = (name) =>
    page.locator('.standings li', { hasText: name }).locator('dd').nth(1).textContent();
  assert.match(await median('Bob'), /\d+.ms/);
  assert.equal(await median('Cat'), '–');
  await sees(page, 'A median needs a time in most races.');
});

test('the replay of a solo game shows its time', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  const solo = await scriptedPlayer(t, server, code, 'Bob');
  solo.send({ type: 'start' });
  await solo.finish();
  await page.goto(`${server.lan}/replay/${await solo.until(({ replay }) => replay)}`);
  await page.getByRole('slider').press('End');
  await sees(page, /34 suspects in \d+\.\d\d.s/);
});

test('a locked room’s door does not invite', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  const host = await scriptedPlayer(t, server, code, 'Bob');
  host.send({ type: 'lock', locked: true });
  await host.until(({ locked }) => locked);
  await page.goto(`${server.lan}/r/${code}`);
  await page.locator('#name').fill('Ana');
  await button(page, 'Join').tap();
  await sees(page, 'This room is locked.');
  assert.equal(await page.locator('h1').textContent(), 'The door is locked');
});

test('every reason for an illegal move has a text in both languages', async () => {
  const schema = new URL('../../docs/protocol.schema.json', import.meta.url);
  const reasons = JSON.parse(await readFile(schema, 'utf8')).$defs.IllegalMove.oneOf;
  for (const language of ['en', 'fr']) {
    const texts = await import(`../../client-web/games/dr-shark/texts/${language}.js`);
    assert.deepEqual(
      Object.keys(texts.default.illegalMoves).sort(),
      reasons.map((it) => it.const).sort(),
    );
  }
});
