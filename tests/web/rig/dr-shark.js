// Plays Dr. Shark in a page, by pointer, from what the page shows.

import assert from 'node:assert/strict';
import { joinRoom } from './browser.js';
import { DEADLINE_MS, startServer } from './programs.js';
import { scriptedPlayer } from './scripted-player.js';

/** Presses the middle of the first match, once nothing covers it. */
export async function press(page, selector) {
  const found = await page.waitForFunction((selector) => {
    const target = document.querySelector(selector);
    if (!target) return null;
    target.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = target.getBoundingClientRect();
    const spot = { x: x + width / 2, y: y + height / 2 };
    const top = document.elementFromPoint(spot.x, spot.y);
    return target.contains(top) && { ...spot, touch: navigator.maxTouchPoints > 0 };
  }, selector);
  const { x, y, touch } = await found.jsonValue();
  await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

const skipNews = (page) => page.keyboard.press('Escape');

export async function moveTo(page, sector) {
  await page.locator('.lane[data-look=open]').first().waitFor();
  await skipNews(page);
  await press(page, `.lane[data-look=open]${sector ? `[data-sector=${sector}]` : ''}`);
}

export async function stopSearch(page) {
  await press(page, '.surface');
  await press(page, '.surface[data-asking]');
}

/** Draws a finger through `points`, each `[x, y]` from 0 to 1 across the target, a frame apart. */
export async function rub(page, selector, points, { lift = true } = {}) {
  const box = await page.locator(selector).first().boundingBox();
  const cdp = await page.context().newCDPSession(page);
  for (const [at, [x, y]] of points.entries()) {
    const touchPoints = [{ x: box.x + x * box.width, y: box.y + y * box.height }];
    await cdp.send('Input.dispatchTouchEvent', {
      type: at ? 'touchMove' : 'touchStart',
      touchPoints,
    });
  }
  const raise = () => cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  return lift ? raise() : raise;
}

export const circle = (radius, steps, turns = 1) =>
  Array.from({ length: steps }, (_, step) => {
    const angle = (2 * Math.PI * turns * step) / steps;
    return [0.5 + radius * Math.cos(angle), 0.5 + radius * Math.sin(angle)];
  });

const same = (one, other) => one.proof === other?.proof && one.part === other.part;

/** How much a spy who is after the Services in `wished` wants a piece. */
function worth({ designs, spies, turn, dossiers }, { clue }, wished) {
  if (!clue) return -1;
  const { lacks } = dossiers[spies.find((spy) => spy.player === turn.spy).dossier];
  const { service, shapes } = designs.find((design) => design.proof === clue.proof);
  const missing = lacks.find((lack) => same(lack.clue, clue))?.missing ?? shapes.length + 1;
  return (wished.includes(service) ? 10 : 5) - missing;
}

const best = (game, found, wished) =>
  found.toSorted((a, b) => worth(game, b.piece, wished) - worth(game, a.piece, wished))[0];

/**
 * Plays the search that has begun. `watcher` tracks the public view, and `pause` is called at each
 * step.
 */
async function searchPool(page, watcher, { wished = [], pause = () => {} } = {}) {
  const game = () => watcher.view.game;
  const { sector } = await watcher.until((view) => view.game.search);
  const onNews = game().news.at(-1)?.number;
  const over = () => game().news.at(-1)?.number !== onNews;
  const until = (check) => watcher.until(() => over() || check(game().search));
  const pick = (found, list, holder) =>
    press(page, `${holder} button[data-slot="${list.indexOf(found)}"]`);

  if (sector === 'e') {
    await pause('heap');
    const { heap } = game().search;
    await pick(best(game(), heap, wished), heap, '.heap-pieces');
  } else if (sector === 'd') {
    await pause('grab');
    await press(page, '.grab');
    await until(({ handful }) => handful.length > 0);
    for (const [at, { piece }] of [...game().search.handful].entries()) {
      if (at === 5) await pause('sort');
      await press(page, `.pile[data-category=${piece.category}] .drop`);
    }
    await until(({ sorted }) => sorted.length === 8);
    while (!over()) {
      const { handful, kept, lost } = game().search;
      const shut = [...lost, ...kept.map((piece) => piece.category)];
      const found = best(
        game(),
        handful.filter(({ piece }) => !shut.includes(piece.category)),
        wished,
      );
      if (kept.length === 1) await pause('pick');
      await press(page, `.pile-pieces button[data-key="${found.handle}"]`);
      await until((search) => search.kept.length > kept.length);
    }
  } else {
    await press(page, 'button.pad:nth-child(2)');
    await press(page, '.pull');
    await until(({ kept }) => kept.length > 0);
    if (!over()) await pause(`blind-${sector}`);
    if (!over()) await stopSearch(page);
  }
  await watcher.until(over);
}

/** Hires the first of `wished` that is offered, or else whoever is. */
export async function hire(page, { wished = [], pause = () => {} } = {}) {
  await page.locator('.service').waitFor();
  await skipNews(page);
  const offered = await page
    .locator('.agent')
    .evaluateAll((all) => all.map((it) => it.dataset.key));
  const agent = offered.find((service) => wished.includes(service)) ?? offered[0];
  await press(page, `.agent[data-key=${agent}]`);
  await press(page, '.take button');
  if (agent === 'babanipoulos') {
    for (const nth of [1, 2]) await press(page, `.give button:nth-child(${nth})`);
  }
  await pause(agent);
  await press(page, '.hire:not([aria-disabled])');
}

/**
 * Plays every turn of the spies in `pages`, a map from names, to the end of the game.
 * `plan.sector` chooses among the free sectors. Returns all the game's news.
 */
export async function playToEnd(pages, watcher, plan) {
  const stories = new Map();
  const turnKey = ({ game }) => JSON.stringify([game.turn, game.round, game.news.at(-1)?.number]);
  await watcher.until((view) => view.phase === 'playing');
  for (;;) {
    const { game, players } = watcher.view;
    game.news.forEach((news) => stories.set(news.number, news));
    plan.onNews?.([...stories.values()]);
    if (!game.turn) return [...stories.values()];
    const before = turnKey(watcher.view);
    const page = pages[players.find(({ id }) => id === game.turn.spy).name];
    const { task } = game.turn;
    await plan.pause?.(page ? task : `their-${task}`);
    if (page && (task === 'place' || task === 'move')) {
      await page.locator(`[data-mine][data-task=${task}]`).waitFor();
      const free = await page
        .locator('.lane[data-look=open]')
        .evaluateAll((all) => all.map((it) => it.dataset.sector));
      await moveTo(page, plan.sector(free, task));
    } else if (page && task === 'dive') await press(page, '.dive');
    else if (page && task === 'search') await searchPool(page, watcher, plan);
    else if (page) await hire(page, plan);
    await watcher.until((view) => turnKey(view) !== before);
  }
}

/** Makes a scripted player take each turn at once, with any legal move, outside some sectors. */
export function autoplay(spy, avoided = '') {
  let done;
  spy.onView(({ game, me }) => {
    const state = JSON.stringify([game?.turn, game?.search]);
    if (game?.turn?.spy !== spy.id || state === done) return;
    done = state;
    const { can, spaces, picks } = me.game;
    const { reach, kept, handful, sorted } = game.search ?? {};
    const unsorted = handful?.find(({ handle }) => !sorted.includes(handle));
    const moves = [
      { type: 'move', ...spaces.findLast(({ sector }) => !avoided.includes(sector)) },
      { type: 'dive' },
      { type: 'decline' },
      { type: 'grab', size: 6 },
      { type: 'sort', piece: unsorted?.handle, pile: unsorted?.piece.category },
      { type: 'pick', piece: picks[0] },
      { type: kept?.length ? 'surface' : 'pull', piece: reach?.[0] },
      { type: 'surface' },
    ];
    spy.send(moves.find(({ type }) => can.includes(type)));
  });
  return spy;
}

/** Sets up a game in which Ana is about to dive in `sector`. Her rivals play at once, elsewhere. */
export async function readyToDive(t, page, sector, settings = {}, rivals = ['Bob']) {
  const server = await startServer(t);
  const code = await server.room({ think_s: 0, search_s: 120, ...settings }, 'dr_shark');
  await joinRoom(page, server.lan, code, 'Ana');
  const others = [];
  for (const name of rivals)
    others.push(autoplay(await scriptedPlayer(t, server, code, name), sector));
  await press(page, '.start-bar .primary');
  await page.locator('[data-mine][data-task=place]').waitFor();
  await page.keyboard.press('Escape');
  await press(page, `.lane[data-look=open]:not([data-sector=${sector}])`);
  await page.locator('[data-mine][data-task=move]').waitFor();
  await moveTo(page, sector);
  await page.locator('.dive').waitFor();
  return { server, code, bob: others[0] };
}

/** Runs in the page. Returns the share of the touch window that shows anything. */
export async function uncovered() {
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector('.touch-window canvas');
  const copy = new OffscreenCanvas(60, 60).getContext('2d');
  copy.drawImage(canvas, 0, 0, 60, 60);
  return (
    copy.getImageData(0, 0, 60, 60).data.filter((alpha, at) => at % 4 === 3 && alpha > 25).length /
    3600
  );
}

/** Waits until that share passes `check`. */
export async function shows(page, check) {
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  for (;;) {
    const share = await page.evaluate(uncovered);
    if (check(share)) return share;
    assert(!deadline.aborted, `the window stays at ${share}`);
  }
}
