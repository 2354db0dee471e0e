// How the divers are doing, as a strip of small signs, and the countdown before they dive.

import { h, redrawer, setProps } from '../../../page/dom.js';
import { badge, inlineName, nameTag, playerOf } from '../../../room/players.js';
import { endingOf } from '../news.js';
import { picture } from '../pieces.js';
import { panelFor } from '../task.js';
import { words } from '../words.js';
import { togetherWords } from './words.js';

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
  (search?.handful.filter((it) => !it.piece.clue && search.sorted.includes(it.handle)).length ?? 0);

/** @param {Diver} diver */
export const signsOf = (diver) =>
  [
    Array.from({ length: Math.min(2, sharksMet(diver)) }, () => picture('jaws')),
    diver.surfaced &&
      h('i', {}, diver.surfaced.ending === 'mistake' ? '✕' : sharksMet(diver) === 0 && '✓'),
  ].flat();

/** @param {(spy: string) => void} watch */
export function diverStrip(watch) {
  const element = h('div', {
    class: 'diver-strip',
    role: 'group',
    'aria-label': togetherWords.divers,
  });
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
    const facts = [
      sector.toUpperCase(),
      togetherWords.kept(kept.length),
      ending && words.endings[ending],
    ];
    setProps(sign, {
      'aria-label': [mine ? name : togetherWords.watch(name), ...facts].filter(Boolean).join(', '),
      'aria-pressed': !mine && String(game.turn?.spy === diver.spy),
      'aria-disabled': !mine && Boolean(ending) && 'true',
      'data-surfaced': Boolean(ending),
      'data-bitten': sharksMet(diver) > 0,
    });
    redraw?.([kept.length, ending, sharksMet(diver)], () => [
      badge(player),
      nameTag(player),
      h('small', {}, `${sector.toUpperCase()}\u2009·`),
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
    element: h('div', 'dive-countdown', figure, method),
    update({ game: { search } }) {
      if (!search) return;
      until = search.covered_until ?? 0;
      const { name, rule } = words.sectors[search.sector];
      redrawMethod(name, () => [
        h('strong', {}, `${search.sector.toUpperCase()} · ${name}`),
        h('p', {}, search.sector === 'd' ? togetherWords.handful.rule : rule),
      ]);
    },
    tick() {
      const left = Math.max(1, Math.ceil((until - now()) / 1000));
      redrawFigure(left, () => h('span', {}, left));
    },
  };
}

/** @param {TurnState} state */
export const searchPanel = (state) =>
  state.game.search?.covered_until === null ? panelFor(state) : countdown;
