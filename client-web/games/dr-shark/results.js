// Dr. Shark's results: a picture of the winners' escape, then the ranked dossiers.

import { h, setProps, svg } from '../../page/dom.js';
import { formatList } from '../../page/language.js';
import { badge, inlineName, playerOf } from '../../room/players.js';
import { dossierCard } from './dossiers.js';
import { artwork } from './pieces.js';
import { words } from './words.js';

/** @import { Dossier, Player } from 'protocol' */

/**
 * @param {Player} player
 * @param {number} x
 * @param {number} y
 */
function figure(player, x, y) {
  const mark = setProps(badge(player), { class: null, x: -10, y: -10, width: 20, height: 20 });
  return svg(
    'g',
    { class: 'figure', 'data-mark': player.mark, transform: `translate(${x} ${y})` },
    svg('path', { d: 'M-8 8l-9-14M8 8l9-14', class: 'arms' }),
    svg('circle', { r: 12 }),
    mark,
  );
}

/**
 * @param {Player[]} escaping
 * @param {Player[]} swimming
 */
function escapePicture(escaping, swimming) {
  const swimmers = swimming.flatMap((player, at) => {
    const x = (400 * (at + 0.7)) / (swimming.length + 0.2);
    const y = 186 + 12 * (at % 2);
    return [
      figure(player, x, y),
      svg('path', { d: `M${x - 24} ${y + 9}q6 5 12 0t12 0 12 0 12 0v8h-48z`, fill: '#12557d' }),
      svg(
        'g',
        { class: 'shark-fin' },
        artwork('fin', { transform: `translate(${x - 20} ${y - 18}) scale(-.32 .32)` }),
      ),
    ];
  });
  const climbers = escaping.map((player, at) =>
    figure(player, 91 + (escaping.length > 1 ? (at % 2 ? 14 : -14) : 0), 112 - 13 * at),
  );
  const label =
    escaping.length > 0
      ? words.ending(formatList(escaping.map(inlineName)), escaping.length)
      : words.noEscape;
  return h(
    'figure',
    'escape',
    svg(
      'svg',
      { viewBox: '0 0 400 220', 'aria-hidden': 'true' },
      artwork('bay'),
      swimmers,
      svg(
        'g',
        { class: 'helicopter' },
        svg('g', { transform: 'translate(222 12)' }, artwork('helicopter'), climbers),
      ),
    ),
    h('figcaption', {}, label),
  );
}

/** @type {import('../index.js').Game['results']} */
export function results(view, you) {
  const { game } = view;
  if (game?.kind !== 'dr_shark') return h('div');
  const players = (/** @type {string[]} */ ids) => ids.map((id) => playerOf(view, id));
  const losers = game.spies.map((spy) => spy.player).filter((id) => !game.winners.includes(id));
  const won = (/** @type {Dossier} */ { spies }) =>
    Number(spies.some((id) => game.winners.includes(id)));
  const ranked = [...game.dossiers].sort((a, b) => won(b) - won(a) || b.score - a.score);
  const cards = ranked.map((dossier) => {
    const { score, loose } = dossier;
    return dossierCard(
      { view, game, you },
      dossier,
      h('p', 'help', words.dossier.sum(score - loose.length, loose.length)),
    );
  });
  return h(
    'div',
    'shark-results',
    escapePicture(players(game.winners), players(losers)),
    h('ol', 'dossiers', cards),
  );
}
