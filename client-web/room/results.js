// After a game: who won, the game's own figures, and the rematch.

import { button, h, region } from '../page/dom.js';
import { frame } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { language, t } from '../page/language.js';
import { play } from '../page/sound.js';
import { nextGame } from './next-game.js';
import { badge, named, playerOf } from './people.js';

/**
 * @import { View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { Place } from './room.js'
 */

/**
 * @param {Game} game
 * @param {Place} place
 * @returns {Screen}
 */
export function results(game, place) {
  const report = h('section', 'folder');
  const redraw = region(report);
  const again = nextGame(place);
  const leave = button('quiet leave', place.leave, icon('leave'), t.leave);
  play([523, 659, 784, 1047].map((hertz, n) => [hertz, n * 0.13, n === 3 ? 0.7 : 0.2]));
  return {
    element: frame('results', report, leave, again.element),
    update(view) {
      redraw(view.replay, () => [
        h('p', 'tab', t.caseNumber, ' ', h('b', 'typed', view.code)),
        headline(view, place.you),
        game.results(view, place.you),
      ]);
      again.update(view);
    },
  };
}

/**
 * @param {View} view
 * @param {string | null} you
 */
function headline(view, you) {
  const winners = (view.game?.winners ?? []).map((id) => playerOf(view, id));
  const names = new Intl.ListFormat(language).format(winners.map(named));
  const [first] = winners;
  const words = !first
    ? t.results.nobody
    : winners.length > 1
      ? t.results.shared(names)
      : first.id === you
        ? t.results.you
        : t.results.winner(names);
  const medals = h('div', 'medals', icon('cup'), winners.map(badge));
  return h('div', 'headline', h('p', 'stamp', t.results.closed), medals, h('h1', {}, words));
}
