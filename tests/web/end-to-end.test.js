// One evening from start to end: a TV, three phones, both games, and their replays after a restart.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  button,
  joinRoom,
  NETWORK_ERRORS,
  sees,
  startGame,
  TV,
  winRace,
} from './rig/browser.js';
import { playToEnd, press } from './rig/dr-shark.js';
import { boxes, lastMarkupOf, markupOf, trackView, watchFor } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { suite } from './rig/suite.js';

const { open } = suite();

const FACE_UP = {
  table: ['.board', '.status', '.photo-finish', '.roster', '.progress'],
  results: ['.headline', '.standings'],
  segment: 'race',
  outcome: '.photo-finish .won',
};
const DR_SHARK = {
  table: ['.turn-line', '.pool', '.dr-shark > .dossiers', '.progress'],
  results: ['.headline', '.shark-results'],
  segment: 'search',
  outcome: '.news',
};

test('an evening: a pause, a drop, a stand-in, both games, and their replays after a restart', async (t) => {
  // Four pages are painted with no GPU, so keep their pixel counts low.
  const quiet = { deviceScaleFactor: 0.25, reducedMotion: 'reduce', expected: NETWORK_ERRORS };
  const tv = await open(t, { ...TV, ...quiet });
  const phones = {
    Ana: await open(t, quiet),
    Bob: await open(t, quiet),
    Zoé: await open(t, { ...quiet, locale: 'fr-FR' }),
  };
  const { Ana: ana, Bob: bob, Zoé: zoe } = phones;
  const server = await startServer(t);
  const code = await server.room({ pause_ms: 0 });
  const live = trackView(tv);
  const everybody = (check) => Promise.all([tv, ana, bob, zoe].map(check));

  /** Waits for the results, and records the TV's view and markup. */
  async function ending(game, table) {
    await everybody((page) => page.locator(game.results[1]).waitFor());
    const link = await bob.getByLabel('Link to the replay').inputValue();
    const results = await markupOf(tv, game.results);
    return { game, link, results, table: await table(), view: structuredClone(live.view) };
  }

  await tv.goto(`${server.lan}/tv`);
  await tv.getByLabel('Got a code?').fill(code.toLowerCase());
  await tv.keyboard.press('Enter');
  const qr = new URL(await tv.locator('.qr').getAttribute('src'), server.lan);
  assert.equal(qr.searchParams.get('link'), `${server.lan}/r/${code}`);
  for (const [name, page] of Object.entries(phones)) await joinRoom(page, server.lan, code, name);
  await tv.locator('.seat', { hasText: 'Zoé' }).waitFor();
  assert.equal(live.view.players.length, 3);

  let table = await lastMarkupOf(tv, FACE_UP.table);
  await startGame(ana);
  async function race(page) {
    const { races_done } = await live.until(({ game }) => game?.race && { ...game });
    await winRace(page, races_done + 1);
    await live.until(({ game }) => game.races_done > races_done);
  }
  async function pause() {
    await button(ana, 'Pause').click();
    await everybody((page) => page.locator('.pause-overlay h2').waitFor());
    await everybody((page) => page.locator('.clues:not([data-open])').waitFor());
  }
  for (const page of [ana, bob, zoe]) await race(page);
  await tv.locator('.photo-finish .won', { hasText: /Zoé.*\d+\sms/ }).waitFor();

  await pause();
  assert.equal(await bob.locator('.pause-overlay button').count(), 0);
  const link = zoe.url();
  await zoe.goto('about:blank');
  await ana.locator('.needs-attention').click();
  await ana
    .getByRole('group', { name: /stand in for .Zoé/ })
    .getByText('Hard')
    .click();
  await ana.keyboard.press('Escape');
  for (const page of [tv, bob]) {
    await page.locator('.roster li', { hasText: /Zoé.*a bot stands in/ }).waitFor();
  }
  await button(ana, 'Resume').click();
  await live.until(({ game }) => game.races_done > 3);
  assert.equal(live.view.game.last.winner, live.view.players[2].id);
  await zoe.goto(link);
  await live.until(({ players }) => players[2].connected && !players[2].stand_in);
  // The stand-in may have left a claim to be judged, which a pause settles.
  await pause();
  await button(ana, 'Resume').click();
  await race(zoe);
  while (live.view.phase === 'playing') await race(live.view.game.races_done % 4 ? ana : bob);
  const first = await ending(FACE_UP, table);
  await tv.locator('.tally li', { hasText: /Ana1 game1win/ }).waitFor();

  await button(ana, 'Back to the lobby').click();
  await ana.locator('.settings summary').first().click();
  await ana.getByLabel('Game', { exact: true }).selectOption('Dr. Shark');
  await ana.getByRole('button', { name: 'In turns' }).click();
  await live.until(({ setup }) => setup.settings.pace === 'turns');
  await ana.locator('.settings summary').first().click();
  await ana.getByLabel('Rounds').press('ArrowRight');
  await live.until(({ setup }) => setup.settings.rounds);
  table = await lastMarkupOf(tv, DR_SHARK.table);
  await press(ana, '.start-bar .primary');
  const searches = await playToEnd(phones, live, {
    sector: (free) => (free.includes('e') ? 'e' : free[0]),
    pause: (step) => step === 'heap' && tv.locator('.heap-pieces').waitFor(),
  });
  const second = await ending(DR_SHARK, table);
  await tv.locator('.tally li', { hasText: /Zoé2 games/ }).waitFor();
  const cut = (await boxes(tv, '.headline, .dossier, .tally li')).filter((it) => it.bottom > 1080);
  assert.deepEqual(cut, []);
  await assertAccessible(tv);

  await Promise.all([ana, bob, zoe].map((page) => page.close()));
  await server.stop();
  await server.start();
  const segments = [34, searches.filter(({ story }) => story.type === 'searched').length];
  for (const [at, { game, link, view, table, results }] of [first, second].entries()) {
    await tv.goto(link);
    const [slider, next] = [tv.getByRole('slider'), button(tv, `Next ${game.segment}`)];
    const position = () => slider.getAttribute('aria-valuetext');
    const called = await watchFor(tv, game.outcome);
    await next.click();
    assert.match(await position(), new RegExp(` 1/${segments[at]}$`));
    await called();
    await next.click();
    await button(tv, `Previous ${game.segment}`).click();
    assert.match(await position(), / 1\//);

    // The last steps are played, so that the end is reached as it was in the game.
    await slider.fill(String((await slider.getAttribute('max')) - 3));
    const replayed = await lastMarkupOf(tv, game.table);
    for (const speed of ['×1', '×2']) await button(tv, `Speed: ${speed}`).click();
    await button(tv, 'Play').click();
    await button(tv, 'Play again').waitFor();
    assert.deepEqual(await replayed(), table);
    assert.deepEqual(await markupOf(tv, game.results), results);
    const last = await tv.evaluate(async (id) => {
      const { assets } = JSON.parse(document.documentElement.dataset.server);
      const { replayFrames } = await import(`${assets}/watch/playback.js`);
      const replay = await (await fetch(`/api/replays/${id}`)).json();
      return replayFrames(replay, () => false).at(-1).view;
    }, view.replay);
    for (const part of ['game', 'players', 'setup', 'phase', 'replay']) {
      assert.deepEqual(last[part], view[part], part);
    }
    assert(!(await tv.content()).includes(code));
  }
  await tv.goto(first.link.slice(0, -4));
  await sees(tv, 'No trace of this replay');
});
