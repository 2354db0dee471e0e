// The panel and the sentence for one spy's task, and the holder that keeps that panel up to date.

import { h, setContent } from '../../page/dom.js';
import { inlineName, playerOf } from '../../room/players.js';
import { blindSearch, blindWatch } from './blind-search.js';
import { handCursor } from './hand-cursor.js';
import { lazyPanel } from './on-demand.js';
import { pool } from './pool.js';
import { words } from './words.js';

/** @import { Panel, PanelContext, PanelMaker, TurnState } from './panel.js' */

const handful = lazyPanel(async () => (await import('./handful.js')).handful);
const heap = lazyPanel(async () => (await import('./heap.js')).heap);
const service = lazyPanel(async () => (await import('./service.js')).service);

/** @param {TurnState} state The first round loads what it is about to show, and the next the rest. */
export function preloadPanels({ view, game: { round, spies, turn } }) {
  const own = view.me?.game;
  const diver = turn?.task !== 'move' && spies.find(({ player }) => player === turn?.spy);
  const sector = (own?.kind === 'dr_shark' && own.chosen) || (diver && diver.space?.sector);
  if (round > 1 || sector === 'd') handful.preload();
  if (round > 1 || sector === 'e') heap.preload();
  if (round > 1) service.preload();
}

const covered = () => ({ element: h('p', 'covered', words.covered), update() {} });

/**
 * @param {TurnState} state
 * @returns {PanelMaker}
 */
export function panelFor({ game: { search, turn }, mine }) {
  if (!search) return mine && turn?.task === 'service' ? service.make : pool;
  if (search.covered_until !== null) return covered;
  if (search.sector === 'd') return handful.make;
  if (search.sector === 'e') return heap.make;
  return mine ? blindSearch : blindWatch;
}

/** @param {TurnState} state */
export function turnText({ view, game: { turn, search }, mine }) {
  if (!turn) return words.over;
  const name = inlineName(playerOf(view, turn.spy));
  if (!search) return mine ? words.yours[turn.task] : words.theirs[turn.task](name);
  const method = `${search.sector.toUpperCase()} · ${words.sectors[search.sector].name}`;
  return mine ? method : `${words.theirs.search(name)} ${method}`;
}

/**
 * @param {import('protocol').View} view
 * @param {import('protocol').DrSharkView} game
 * @param {string | null} you
 * @returns {TurnState}
 */
export function turnState(view, game, you) {
  const spy = game.spies.find(({ player }) => player === game.turn?.spy);
  const own = view.me?.game;
  const mine = own?.kind === 'dr_shark' && game.turn?.spy === you ? own : null;
  return { view, game, you, mine, dossier: spy && game.dossiers[spy.dossier] };
}

/** @param {PanelContext} context */
export function panelHolder(context) {
  const [holder, overlay] = [h('div', 'panel'), h('div')];
  const area = h('div', { class: 'panel-area', tabindex: -1 }, holder, overlay);
  const hand = handCursor(area);
  area.append(hand.element);
  /** @type {{ make: unknown, key: string, panel: Panel, lifetime: AbortController } | undefined} */
  let shown;
  /** @type {string | undefined} */
  let diver;
  context.closed.addEventListener('abort', () => shown?.lifetime.abort());
  return {
    area,
    holder,
    overlay,
    panel: () => shown?.panel,
    /**
     * @param {PanelMaker} make
     * @param {TurnState} state
     * @param {() => void} [opened] Called when the panel is a new one.
     */
    show(make, state, opened) {
      const { turn, round, search } = state.game;
      const isTask = make === panelFor(state) && (search || make === service.make);
      const key = isTask ? [turn?.spy, round, Boolean(state.mine)].join() : '';
      diver = turn?.spy;
      if (shown?.make !== make || shown.key !== key) {
        shown?.lifetime.abort();
        const lifetime = new AbortController();
        const panel = make({ ...context, closed: lifetime.signal }, state);
        shown = { make, key, panel, lifetime };
        setContent(holder, panel.element);
        hand.hide();
        opened?.();
      }
      shown.panel.update(state);
    },
    /** @type {NonNullable<Panel['onHand']>} */
    onHand(message) {
      if (shown?.panel.onHand) shown.panel.onHand(message);
      else if (message.player === diver) hand.move(message);
    },
  };
}
