// A replay's page: the game's own screens, given stored views in place of a socket's.

import { GAMES, loadGame } from '../games/index.js';
import { findReplay, server } from '../net/server.js';
import { loadAssets } from '../page/assets.js';
import { button, fill, h } from '../page/dom.js';
import { languageButton, logo, muteButton, showNotice } from '../page/frame.js';
import { explain, t } from '../page/language.js';
import { show } from '../page/screen.js';
import { report } from '../room/results.js';
import { framesOf, Projector } from './reel.js';
import { transport } from './transport.js';
import { loadWords, words } from './words.js';

/**
 * @import { Game } from '../games/index.js'
 * @import { Stay } from '../main.js'
 */

await Promise.all([loadAssets(import.meta.url, 'replay.css'), loadWords()]);

/**
 * @param {string} path What follows `/replay/`. A messenger may have left punctuation on its end.
 * @returns {Stay}
 */
export function open(path) {
  const id = /^[\w-]+/.exec(path)?.[0];
  const asked = id ? findReplay(id) : { failure: 'no_such_replay' };
  let life = new AbortController();
  /** @type {Projector | undefined} */
  let projector;

  async function draw() {
    life.abort();
    const { signal } = (life = new AbortController());
    const [answer] = await Promise.all([asked, loadWords()]);
    const game =
      'replay' in answer ? await loadGame(answer.replay.setup.game).catch(() => null) : null;
    if (signal.aborted) return;
    if (!game || 'failure' in answer) return fail('failure' in answer ? answer.failure : null);
    const from = projector?.index ?? 0;
    projector = theatre(game, answer.replay, signal);
    projector.seek(from);
  }
  draw();
  return { redraw: draw, close: () => life.abort() };
}

/** @param {string | null} failure */
function fail(failure) {
  if (failure === 'no_such_replay') return showNotice(words.replay.missing);
  const { title, action } = words.replay.failed;
  const retry = button('primary', () => location.reload(), action);
  showNotice({ title, advice: explain(failure ?? 'unreachable') }, retry);
}

/**
 * @param {Game} game
 * @param {import('protocol').Replay} replay
 * @param {AbortSignal} closed
 */
function theatre(game, replay, closed) {
  const title = words.replay.title(GAMES[replay.setup.game].title);
  const [playfield, progress] = [h('div', 'playfield'), h('div')];
  const projector = new Projector(framesOf(replay, game.inSegment), draw);
  const controls = transport(projector, game.segmentWords(), closed);
  let life = new AbortController();
  /** @type {ReturnType<Game['mount']> | null} */
  let screen = null;

  /** @param {boolean} cut */
  function draw(cut) {
    const { view, results } = projector.frame;
    // A screen plays each change as news, so after a cut it starts afresh.
    if (cut || (results && screen)) {
      life.abort();
      life = new AbortController();
      const stage = { you: null, send: () => false, now: () => projector.now() };
      screen = results ? null : game.mount({ ...stage, closed: life.signal });
      fill(progress, screen?.progress);
      fill(playfield, screen?.element ?? ending(game, view));
    }
    screen?.update(view);
    controls.update();
  }

  closed.addEventListener('abort', () => (life.abort(), projector.close()));
  const home = h('a', { class: 'brand', href: `${server.base}/` }, logo(t.home));
  const bar = h(
    'header',
    'bar',
    home,
    h('h1', {}, title),
    progress,
    languageButton(),
    muteButton(),
  );
  show(h('div', 'table replay', bar, h('main', {}, playfield, controls.element)), title);
  return projector;
}

/**
 * @param {Game} game
 * @param {import('protocol').View} view
 */
function ending(game, view) {
  const folder = h('div', 'folder', h('p', 'tab', words.replay.tab), report(game, view, null));
  return h('section', { class: 'ending', tabindex: 0, 'aria-label': words.replay.results }, folder);
}
