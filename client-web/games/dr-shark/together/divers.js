// Shows the divers during a dive: as a strip of small signs, or side by side on a wide screen.

import { h, redrawer, setProps } from '../../../page/dom.js';
import { badge, inlineName, nameTag, playerOf } from '../../../room/players.js';
import { endingOf } from '../news.js';
import { faceUp, picture } from '../pieces.js';
import { panelFor, panelHolder, turnState } from '../task.js';
import { words } from '../words.js';
import { says } from './words.js';

/**
 * @import { Diver, DrSharkView } from 'protocol'
 * @import { PanelMaker, TurnState } from '../panel.js'
 */

/** @param {DrSharkView} game */
export const diversOf = (game) => game.together?.divers ?? [];

/** @param {Diver} diver */
export const isUnder = ({ search, surfaced }) => Boolean(search && !surfaced);

/** @param {Diver} diver */
export const endingFor = ({ search, surfaced }) =>
  search && surfaced && endingOf({ ...search, ending: surfaced.ending });

/** @param {Diver} diver How many sharks they have met in this search. */
export const sharksMet = ({ search, surfaced }) =>
  Number(search?.forgiven?.clue === null) +
  Number(surfaced?.ending === 'shark') +
  (search?.lost.length ?? 0);

/** @param {Diver} diver */
const signsOf = (diver) =>
  [
    Array.from({ length: Math.min(2, sharksMet(diver)) }, () => picture('jaws')),
    diver.surfaced &&
      h('i', {}, diver.surfaced.ending === 'mistake' ? '✕' : sharksMet(diver) === 0 && '✓'),
  ].flat();

/** @param {(spy: string) => void} watch */
export function diverStrip(watch) {
  const element = h('div', { class: 'diver-strip', role: 'group', 'aria-label': says.divers });
  /** @type {Map<string, { sign: HTMLElement, redraw: ReturnType<typeof redrawer> }>} */
  const signs = new Map();
  const redrawAll = redrawer(element);

  /**
   * @param {TurnState} state
   * @param {Diver} diver
   */
  function drawSign({ view, game, mine }, diver) {
    const { sign, redraw } = signs.get(diver.spy) ?? {};
    if (!sign || !diver.search) return;
    const { sector, kept } = diver.search;
    const [player, ending] = [playerOf(view, diver.spy), endingFor(diver)];
    const name = inlineName(player);
    const facts = [sector.toUpperCase(), says.kept(kept.length), ending && words.endings[ending]];
    setProps(sign, {
      'aria-label': [mine ? name : says.watch(name), ...facts].filter(Boolean).join(', '),
      'aria-pressed': !mine && String(game.turn?.spy === diver.spy),
      'aria-disabled': !mine && Boolean(ending) && 'true',
      'data-surfaced': Boolean(ending),
      'data-bitten': sharksMet(diver) > 0,
    });
    redraw?.([kept.length, ending, sharksMet(diver)], () => [
      badge(player),
      h('small', {}, sector.toUpperCase()),
      h('b', {}, kept.length),
      ...signsOf(diver),
    ]);
  }

  return {
    element,
    /**
     * @param {TurnState} state
     * @param {Diver[]} divers
     */
    update(state, divers) {
      element.hidden = divers.length === 0;
      // A diver's signs are no buttons, so that a rubbing finger presses nothing.
      redrawAll([divers.map(({ spy }) => spy), Boolean(state.mine)], () =>
        divers.map(({ spy }) => {
          const sign = state.mine
            ? h('span', { role: 'img' })
            : h('button', {
                type: 'button',
                'data-key': spy,
                'data-repeat': true,
                onclick: () => watch(spy),
              });
          signs.set(spy, { sign, redraw: redrawer(sign) });
          return sign;
        }),
      );
      divers.forEach((diver) => drawSign(state, diver));
    },
  };
}

/** @type {PanelMaker} The two seconds before a dive, or before it goes on after a pause. */
export function countdown({ now }) {
  const [figure, method] = [h('b', { 'aria-hidden': 'true' }), h('div')];
  const [redrawFigure, redrawMethod] = [redrawer(figure), redrawer(method)];
  let until = 0;
  return {
    element: h('div', 'countdown', figure, method),
    update({ game: { search } }) {
      if (!search) return;
      until = search.covered_until ?? 0;
      const { name, rule } = words.sectors[search.sector];
      redrawMethod(name, () => [
        h('strong', {}, `${search.sector.toUpperCase()} · ${name}`),
        h(
          'p',
          {},
          search.sector in says.rules
            ? says.rules[/** @type {'a' | 'b' | 'c'} */ (search.sector)]
            : rule,
        ),
      ]);
    },
    tick() {
      const left = Math.max(1, Math.ceil((until - now()) / 1000));
      redrawFigure(left, () => h('span', {}, left));
    },
  };
}

/** @type {PanelMaker} A search that is over, while others go on. */
function backUp() {
  const element = h('div', 'back-up');
  const redraw = redrawer(element);
  return {
    element,
    update({ game }) {
      const diver = diversOf(game).find(({ search }) => search === game.search);
      const ending = diver && endingFor(diver);
      setProps(element, { 'data-kind': ending });
      redraw([ending, game.search?.kept], () => [
        (ending === 'shark' || ending === 'spoilt') && picture('jaws'),
        h('strong', {}, ending && words.endings[ending]),
        h('div', 'kept-pieces', game.search?.kept.map(faceUp) ?? []),
      ]);
    },
  };
}

/** @type {PanelMaker} */
export function sideBySide(context, { game }) {
  const cells = diversOf(game).map(({ spy }) => {
    const [panels, title] = [panelHolder(context), h('h2')];
    const cell = h('section', 'diver', title, panels.area);
    return { spy, panels, cell, redraw: redrawer(title) };
  });
  const element = h('div', 'side-by-side');
  const redrawAll = redrawer(element);
  return {
    element,
    update({ view, game }) {
      const divers = diversOf(game).filter(({ search }) => search);
      const shown = cells.filter((cell) => divers.some(({ spy }) => spy === cell.spy));
      setProps(element, { '--columns': shown.length === 4 ? 2 : Math.min(3, shown.length) });
      redrawAll(
        shown.map(({ spy }) => spy),
        () => shown.map(({ cell }) => cell),
      );
      for (const diver of divers) {
        const { spy, turn, search } = diver;
        const { panels, redraw } = cells.find((cell) => cell.spy === spy) ?? {};
        const state = turnState(view, { ...game, turn, search }, null);
        const player = playerOf(view, spy);
        const seat = game.spies.find((it) => it.player === spy);
        const score = seat && game.dossiers[seat.dossier]?.score;
        redraw?.([player, search?.sector, sharksMet(diver), score], () => [
          badge(player),
          nameTag(player),
          h('span', {}, `· ${search?.sector.toUpperCase()}`),
          ...signsOf({ ...diver, surfaced: null }),
          h('b', {}, score),
        ]);
        panels?.show(diver.surfaced ? backUp : searchPanel(state), state);
      }
    },
    tick: () => cells.forEach(({ panels }) => panels.panel()?.tick?.()),
    onHand: (hand) => cells.forEach(({ panels }) => panels.onHand(hand)),
  };
}

/** @param {TurnState} state */
export const searchPanel = (state) =>
  state.game.search?.covered_until === null ? panelFor(state) : countdown;
