// The top of the results: who won, or why nobody did.

import { h } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { formatList, t } from '../page/language.js';
import { badge, inlineName, playerOf } from '../room/players.js';

/**
 * @import { Player, View } from 'protocol'
 * @import { Game } from '../games/index.js'
 */

/**
 * @param {Game} game
 * @param {View} view
 * @param {string | null} you
 */
export function headline(game, view, you) {
  const winners = (view.game?.winners ?? []).map((id) => playerOf(view, id));
  const helped = winners.filter(({ id }) => view.stood_in.includes(id));
  const [title, remark] =
    winners.length === 0
      ? noWinner(game, view)
      : [
          victory(winners, game.wonAsTeam?.(view), you),
          helped.length > 0 &&
            (winners.length === 1
              ? t.results.helped
              : t.results.someHelped(formatList(helped.map(inlineName)))),
        ];
  return h(
    'div',
    'headline',
    h('p', 'stamp', view.cut_short ? t.results.cutShort : t.results.closed),
    winners.length > 0 && h('div', 'winners', icon('cup'), winners.map(badge)),
    h('div', 'outcome', h('h1', {}, title), remark && h('p', {}, remark)),
  );
}

/**
 * @param {Player[]} winners
 * @param {boolean | undefined} asTeam
 * @param {string | null} you
 */
function victory(winners, asTeam, you) {
  const names = formatList(winners.map(inlineName));
  const yours = winners.some(({ id }) => id === you);
  if (winners.length === 1) return yours ? t.results.you : t.results.winner(names);
  if (!asTeam) return t.results.shared(names);
  return yours ? t.results.yourTeam : t.results.team(names);
}

/**
 * @param {Game} game
 * @param {View} view
 * @returns {[title: string, why?: string]}
 */
function noWinner(game, view) {
  const scores = [...game.scores(view).values()];
  // A departed player who is in the tally may have left before this game.
  const someoneLeft = view.departed.some(({ id }) => !view.tally.some((it) => it.player === id));
  if (scores.length === 1 && view.cut_short && !someoneLeft) return [t.results.givenUp];
  const unopposed = scores.length < 2 || scores.some((score) => score > 0);
  return [t.results.nobody, unopposed ? t.results.noOpponent : t.results.noScore];
}
