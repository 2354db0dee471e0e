// All the divers at once, for a wide screen that only watches.

import { h, redrawer, setProps } from '../../../page/dom.js';
import { badge, nameTag, playerOf } from '../../../room/players.js';
import { faceUp, picture } from '../pieces.js';
import { panelHolder, turnState } from '../task.js';
import { words } from '../words.js';
import { diversOf, endingFor, searchPanel, sharksMet, signsOf } from './divers.js';
import { togetherWords } from './words.js';

/** @import { PanelMaker } from '../panel.js' */

/** @type {PanelMaker} A search that is over, while others go on. */
function surfacedPanel() {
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
        h('p', {}, togetherWords.kept(game.search?.kept.length ?? 0)),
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
        panels?.show(diver.surfaced ? surfacedPanel : searchPanel(state), state);
      }
    },
    tick: () => cells.forEach(({ panels }) => panels.panel()?.tick?.()),
    onHand: (hand) => cells.forEach(({ panels }) => panels.onHand(hand)),
  };
}
