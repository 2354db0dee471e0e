// The replay page. It gives stored views to the game's own screens.

import { GAMES, loadGame } from '../games/index.js';
import { findReplay, server } from '../net/server.js';
import { loadAssets } from '../page/assets.js';
import { button, h, setContent } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { languageButton, logo, muteButton, showNotice } from '../page/layout.js';
import { showScreen } from '../page/screen.js';
import { resultsSummary } from '../extras/results.js';
import { Playback, replayFrames } from './playback.js';
import { replayControls } from './replay-controls.js';
import { loadWords, words } from './words.js';

/**
 * @import { Game } from '../games/index.js'
 * @import { Page } from '../main.js'
 */

await Promise.all([loadAssets(import.meta.url, 'replay.css'), loadWords()]);

/**
 * @param {string} path What follows `/replay/`. A messenger may have left punctuation on its end.
 * @returns {Page}
 */
export function open(path) {
  const id = /^[\w-]+/.exec(path)?.[0];
  const request = id ? findReplay(id) : { failure: 'no_such_replay' };
  let lifetime = new AbortController();
  /** @type {Playback | undefined} */
  let playback;

  async function draw() {
    lifetime.abort();
    const { signal } = (lifetime = new AbortController());
    const [answer] = await Promise.all([request, loadWords()]);
    const game =
      'replay' in answer ? await loadWholeGame(answer.replay.setup.game).catch(() => null) : null;
    if (signal.aborted) return;
    if (!game || 'failure' in answer)
      return showFailure('failure' in answer ? answer.failure : null);
    const from = playback?.index ?? 0;
    playback = showReplay(game, answer.replay, signal);
    playback.seek(from);
  }
  draw();
  return { redraw: draw, close: () => lifetime.abort() };
}

/** @param {string | null} failure */
function showFailure(failure) {
  if (failure === 'no_such_replay') return showNotice(words.replay.missing);
  const { title, action } = words.replay.failed;
  const retry = button('primary', () => location.reload(), action);
  showNotice({ title, advice: errorText(failure ?? 'unreachable') }, retry);
}

/**
 * @param {Game} game
 * @param {import('protocol').Replay} replay
 * @param {AbortSignal} closed
 */
function showReplay(game, replay, closed) {
  const title = words.replay.title(GAMES[replay.setup.game].title);
  const [playfield, progress] = [h('div', 'playfield'), h('div')];
  const playback = new Playback(replayFrames(replay, game.inSegment), draw);
  const controls = replayControls(playback, game.segmentWords(), closed);
  let lifetime = new AbortController();
  /** @type {ReturnType<Game['mount']> | null} */
  let screen = null;

  /** @param {boolean} jumped */
  function draw(jumped) {
    const { view, results } = playback.frame;
    // A screen animates each change, so after a jump a new one is mounted.
    if (jumped || (results && screen)) {
      lifetime.abort();
      lifetime = new AbortController();
      const send = () => false;
      const context = { you: null, isReplay: true, send, report: send, now: () => playback.now() };
      screen = results
        ? null
        : game.mount({ ...context, firstView: replay.view, closed: lifetime.signal });
      setContent(progress, screen?.progress);
      setContent(playfield, screen?.element ?? replayResults(game, view));
    }
    screen?.update(view);
    controls.update();
  }

  closed.addEventListener('abort', () => (lifetime.abort(), playback.close()));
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
  showScreen(h('div', 'playing replay', bar, h('main', {}, playfield, controls.element)), title);
  return playback;
}

/**
 * @param {Game} game
 * @param {import('protocol').View} view
 */
function replayResults(game, view) {
  const folder = h(
    'div',
    'folder',
    h('p', 'tab', words.replay.tab),
    resultsSummary(game, view, null),
  );
  return h(
    'section',
    { class: 'replay-results', tabindex: 0, 'aria-label': words.replay.results },
    folder,
  );
}

/** @param {import('protocol').GameKind} kind */
async function loadWholeGame(kind) {
  const game = await loadGame(kind);
  await game.prepareResults?.();
  return game;
}
