// The game's screen: whose turn it is, the panel for that task, and the dossiers. What belongs to
// one pace is loaded when a game has that pace.

import { h, redrawer, setProps } from '../../page/dom.js';
import { isOutOfFocus, onKeys } from '../../page/keys.js';
import { speak, toast } from '../../page/screen.js';
import { badge, playerOf } from '../../room/players.js';
import { progressCounter } from '../../room/progress.js';
import { dossiers } from './dossiers.js';
import { handSender } from './hand-cursor.js';
import { newsText, newsTitle, timeoutText } from './news.js';
import { recover } from './on-demand.js';
import { waitingControls } from './waiting-controls.js';
import { pieceName } from './pieces.js';
import { sound } from './sounds.js';
import { panelHolder, preloadPanels, turnState } from './task.js';
import { taskTimer } from './timer.js';
import { words } from './words.js';

/** @import { Pace, TurnState } from './panel.js' */

const TICK_MS = 50;

/**
 * Plays the sounds and news of the latest change. Does nothing if the view jumped, as in a replay.
 * @param {Pace} pace
 * @param {TurnState} old
 * @param {TurnState} state
 */
function playChanges(pace, old, state) {
  const { news, turn, search, together, spies } = state.game;
  const lastSeen = old.game.news.at(-1)?.number ?? 0;
  const step = (news.at(-1)?.number ?? 0) - lastSeen;
  if (step < 0 || step > (together ? spies.length : 2)) return pace.dismiss();
  const fresh = news.filter(({ number }) => number > lastSeen);
  const said = fresh.map((item) => `${newsTitle(item)} ${newsText(state, item)}`);
  said.push(...pace.playChanges(old, state, fresh));
  const late = state.game.timed_out;
  if (late && JSON.stringify(late) !== JSON.stringify(old.game.timed_out))
    toast(timeoutText(state, late));
  const isSameSpy = turn?.spy === old.game.turn?.spy;
  const pulled =
    isSameSpy &&
    old.game.search &&
    search?.kept.length === old.game.search.kept.length + 1 &&
    search.kept.at(-1);
  if (pulled) {
    sound('kept', Boolean(state.mine));
    said.push(words.kept(pieceName(pulled)));
  }
  if (search && !old.game.search) sound('dive');
  if (state.mine && (!old.mine || old.game.round !== state.game.round)) sound('turn', true);
  if (!isSameSpy || (state.mine && turn?.task !== old.game.turn?.task))
    said.push(pace.turnText(state));
  if (said.length > 0) speak(said.join(' '));
}

/** @type {import('../index.js').Game['mount']} */
export function mount(context) {
  const { you, send, now, closed } = context;
  const [progress, turnLine, clock] = [progressCounter(), h('div', 'turn-line'), taskTimer()];
  const dossierList = h('ul', {
    class: 'dossiers shrink-to-fit',
    tabindex: 0,
    'aria-label': words.dossier.all,
  });
  const [redrawTurnLine, redrawDossiers] = [redrawer(turnLine), redrawer(dossierList)];
  const panels = panelHolder({ send, now, sendHand: handSender(context), closed });
  const waiting = waitingControls(context, draw);
  const element = h(
    'div',
    'dr-shark',
    h('div', 'turn-bar', turnLine, clock.element),
    panels.area,
    dossierList,
    waiting.element,
  );
  /** @type {import('protocol').View | undefined} */
  let view;
  /** @type {typeof view} The view before `view`, if the pace had not loaded when it came. */
  let undrawn;
  /** @type {TurnState | undefined} */
  let state;
  /** @type {Pace | undefined} */
  let pace;

  /** @param {boolean} together */
  async function loadPace(together) {
    const { holder, overlay } = panels;
    const screenParts = { now, element, holder, overlay, dossierList, redraw: draw };
    try {
      pace = await (
        await (together ? import('./together/index.js') : import('./turns.js'))
      ).pace(screenParts);
    } catch {
      await recover(closed);
    }
    if (closed.aborted) return;
    // A replay's step gives two views at once, and what changed between them must still be played.
    for (view of [undrawn, view]) draw();
  }

  function draw() {
    if (!pace || view?.game?.kind !== 'dr_shark') return;
    const old = state;
    const next = (state = turnState(view, pace.follow({ game: view.game, you }), you));
    const { game, mine } = next;
    const { turn } = game;
    preloadPanels(next);
    const pastime = waiting.update(next);
    setProps(element, {
      'data-task': turn?.task,
      'data-mine': Boolean(mine),
      'data-busy': Boolean(mine) && turn?.task === 'search',
      'data-crowd': game.dossiers.length > 3,
      'data-practising': Boolean(pastime),
    });
    const text = pace.turnText(next);
    redrawTurnLine([text, turn?.spy], () => [
      turn && badge(playerOf(next.view, turn.spy)),
      h('p', {}, text),
    ]);
    redrawDossiers([game.dossiers, game.spies, view.players, view.stood_in, turn?.spy], () =>
      dossiers(next),
    );
    if (old) playChanges(pace, old, next);
    if (pastime) pace.dismiss();
    pace.update(next);
    panels.show(pastime ?? pace.panelFor(next), next, () => {
      if (mine && !isOutOfFocus(element)) panels.area.focus({ preventScroll: true });
    });
    tick();
  }

  function tick() {
    if (!state) return;
    clock.show(state, now());
    panels.panel()?.tick?.();
    pace?.tick();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === 'Escape') pace?.dismiss();
    if (state?.mine && !state.view.paused) panels.panel()?.key?.(event);
  }

  const ticker = setInterval(tick, TICK_MS);
  onKeys(element, onKey, closed);
  closed.addEventListener('abort', () => clearInterval(ticker));

  return {
    element,
    progress: progress.element,
    onMessage: (message) => void (message.type === 'hand' && panels.onHand(message)),
    update(next) {
      const { game } = next;
      if (game?.kind !== 'dr_shark') return;
      if (!view) loadPace(Boolean(game.together));
      if (!pace) undrawn = view;
      view = next;
      progress.show(words.round, game.round, game.rounds);
      draw();
    },
  };
}
