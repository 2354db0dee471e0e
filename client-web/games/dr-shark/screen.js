// The game's screen: whose turn it is, the panel for that task, and the dossiers.

import { h, redrawer, setContent, setProps } from '../../page/dom.js';
import { isOutOfFocus, onKeys } from '../../page/keys.js';
import { speak, toast } from '../../page/screen.js';
import { badge, inlineName, playerOf } from '../../room/players.js';
import { progressCounter } from '../../room/progress.js';
import { blindSearch, blindWatch } from './blind-search.js';
import { dossiers } from './dossiers.js';
import { handCursor, handSender } from './hand-cursor.js';
import { handful } from './handful.js';
import { heap } from './heap.js';
import {
  hasRemark,
  needsToast,
  newsOverlay,
  newsText,
  newsTitle,
  proofsOf,
  timeoutText,
} from './news.js';
import { pieceName } from './pieces.js';
import { pool } from './pool.js';
import { service } from './service.js';
import { sound } from './sounds.js';
import { taskTimer } from './timer.js';
import { words } from './words.js';

/** @import { Panel, PanelContext, TurnState } from './panel.js' */

const TICK_MS = 50;
const NEWS_MS = 2200;
const PROOF_MS = 1200;
/** News ignores taps for this long, as the player may still be tapping when a search ends. */
const UNSKIPPABLE_MS = 400;

const covered = () => ({ element: h('p', 'covered', words.covered), update() {} });

/**
 * @param {TurnState} state
 * @returns {(context: PanelContext, state: TurnState) => Panel}
 */
function panelFor({ game: { search, turn }, mine }) {
  if (!search) return mine && turn?.task === 'service' ? service : pool;
  if (search.covered_until !== null) return covered;
  if (search.sector === 'd') return handful;
  if (search.sector === 'e') return heap;
  return mine ? blindSearch : blindWatch;
}

/** @param {TurnState} state */
function turnText({ view, game: { turn, search }, mine }) {
  if (!turn) return words.over;
  const name = inlineName(playerOf(view, turn.spy));
  if (!search) return mine ? words.yours[turn.task] : words.theirs[turn.task](name);
  const method = `${search.sector.toUpperCase()} · ${words.sectors[search.sector].name}`;
  return mine ? method : `${words.theirs.search(name)} ${method}`;
}

/** @type {import('../index.js').Game['mount']} */
export function mount(context) {
  const { you, now, closed } = context;
  const [progress, turnLine, holder, overlay] = [
    progressCounter(),
    h('div', 'turn-line'),
    h('div', 'panel'),
    h('div'),
  ];
  const dossierList = h('ul', {
    class: 'dossiers shrink-to-fit',
    tabindex: 0,
    'aria-label': words.dossier.all,
  });
  const [redrawTurnLine, redrawDossiers] = [redrawer(turnLine), redrawer(dossierList)];
  const panelArea = h('div', { class: 'panel-area', tabindex: -1 }, holder, overlay);
  const [clock, hand, sendHand] = [taskTimer(), handCursor(panelArea), handSender(context)];
  const element = h(
    'div',
    'dr-shark',
    h('div', 'turn-bar', turnLine, clock.element),
    panelArea,
    dossierList,
  );
  panelArea.append(hand.element);
  /** @type {TurnState | undefined} */
  let state;
  /** @type {{ make: unknown, key: string, panel: Panel, lifetime: AbortController } | undefined} */
  let shown;
  /** @type {{ from: number, until: number } | null} On the game clock. */
  let newsShown = null;

  function hideNews() {
    newsShown = null;
    setContent(overlay);
    holder.inert = false;
  }

  /** @param {TurnState} state */
  function showPanel(state) {
    const { turn, round } = state.game;
    const make = panelFor(state);
    const key = make === pool ? '' : [turn?.spy, round, Boolean(state.mine)].join();
    if (shown?.make !== make || shown.key !== key) {
      shown?.lifetime.abort();
      const lifetime = new AbortController();
      const panel = make({ send: context.send, now, sendHand, closed: lifetime.signal }, state);
      shown = { make, key, panel, lifetime };
      setContent(holder, panel.element);
      hand.hide();
      if (state.mine && !isOutOfFocus(element)) panelArea.focus({ preventScroll: true });
    }
    shown.panel.update(state);
  }

  /**
   * Plays the sounds and news of the latest change. Does nothing if the view jumped, as in a
   * replay.
   * @param {TurnState} old
   * @param {TurnState} state
   */
  function playChanges(old, state) {
    const { news, turn, search } = state.game;
    const lastSeen = old.game.news.at(-1)?.number ?? 0;
    const step = (news.at(-1)?.number ?? 0) - lastSeen;
    if (step < 0 || step > 2) return hideNews();
    const fresh = news.filter(({ number }) => number > lastSeen);
    const said = fresh.map((item) => `${newsTitle(item)} ${newsText(state, item)}`);
    for (const item of fresh) {
      const drawn = newsOverlay(state, item);
      if (!drawn) continue;
      setContent(overlay, drawn);
      holder.inert = true;
      newsShown = {
        from: now(),
        until:
          now() +
          NEWS_MS +
          (proofsOf(item).length > 0 ? PROOF_MS : 0) +
          (hasRemark(item) ? PROOF_MS : 0),
      };
    }
    for (const item of fresh.filter(needsToast)) toast(newsText(state, item));
    const late = state.game.timed_out;
    if (late && JSON.stringify(late) !== JSON.stringify(old.game.timed_out))
      toast(timeoutText(state, late));
    const pulled =
      old.game.search &&
      search?.kept.length === old.game.search.kept.length + 1 &&
      search.kept.at(-1);
    if (pulled) {
      sound('kept', Boolean(state.mine));
      said.push(words.kept(pieceName(pulled)));
    }
    if (search && !old.game.search) sound('dive');
    if (state.mine && (!old.mine || old.game.round !== state.game.round)) sound('turn', true);
    if (turn?.spy !== old.game.turn?.spy || (state.mine && turn?.task !== old.game.turn?.task))
      said.push(turnText(state));
    if (said.length > 0) speak(said.join(' '));
  }

  function tick() {
    if (!state) return;
    clock.show(state, now());
    shown?.panel.tick?.();
    // Each view corrects the clock a little. Only a large step back means a replay was rewound.
    if (newsShown && (now() > newsShown.until || now() < newsShown.from - NEWS_MS)) hideNews();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === 'Escape') hideNews();
    if (state?.mine && !state.view.paused) shown?.panel.key?.(event);
  }

  const ticker = setInterval(tick, TICK_MS);
  overlay.onclick = () => newsShown && now() - newsShown.from > UNSKIPPABLE_MS && hideNews();
  onKeys(element, onKey, closed);
  closed.addEventListener('abort', () => (clearInterval(ticker), shown?.lifetime.abort()));

  return {
    element,
    progress: progress.element,
    onMessage(message) {
      if (message.type === 'hand' && message.player === state?.game.turn?.spy) hand.move(message);
    },
    update(view) {
      const { game, me } = view;
      if (game?.kind !== 'dr_shark') return;
      const { turn, round, rounds } = game;
      const spy = game.spies.find(({ player }) => player === turn?.spy);
      const mine = me?.game?.kind === 'dr_shark' && turn?.spy === you ? me.game : null;
      const old = state;
      const next = (state = { view, game, you, mine, dossier: spy && game.dossiers[spy.dossier] });
      const busy = Boolean(mine) && turn?.task === 'search';
      setProps(element, {
        'data-task': turn?.task,
        'data-mine': Boolean(mine),
        'data-busy': busy,
        'data-crowd': game.dossiers.length > 3,
      });
      progress.show(words.round, round, rounds);
      redrawTurnLine([turnText(next), turn?.spy], () => [
        turn && badge(playerOf(view, turn.spy)),
        h('p', {}, turnText(next)),
      ]);
      redrawDossiers([game.dossiers, game.spies, view.players, view.stood_in, turn?.spy], () =>
        dossiers(next),
      );
      if (old) playChanges(old, next);
      if (mine && (turn?.task === 'dive' || game.search)) hideNews();
      showPanel(next);
      tick();
    },
  };
}
