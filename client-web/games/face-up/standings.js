// The results: each player's suspects and figures.

import { h } from '../../page/dom.js';
import { icon } from '../../page/icons.js';
import { millis, preciseSeconds, t } from '../../page/language.js';
import { badge, nameTag, playerOf } from '../../room/players.js';
import { faceOf, portrait } from './faces.js';
import { withGhostNamed } from './ghost.js';
import { words } from './words.js';

/** @type {import('../index.js').Game['scores']} */
export const scores = ({ game }) =>
  new Map(game?.kind === 'face_up' ? game.detectives.map((it) => [it.player, it.cards]) : []);

/** @type {import('../index.js').Game['results']} */
export function results(received, you) {
  const view = withGhostNamed(received);
  if (view.game?.kind !== 'face_up') return h('div');
  const { results: standings, suspects, winners, detectives, races_done, races_total } = view.game;
  const { recorded } = view.game;
  const timed = (detectives.length === 1 || recorded) && races_done === races_total;
  const total = (/** @type {string} */ id) =>
    detectives.find((it) => it.player === id)?.total_ms ?? 0;
  const time = (/** @type {number | null} */ ms) => (ms === null ? '–' : millis(ms));
  const rows = standings.map((standing) => {
    const player = playerOf(view, standing.player);
    const rank = recorded
      ? winners.includes(player.id)
        ? 1
        : 2
      : standings.findIndex(({ cards }) => cards === standing.cards) + 1;
    const { best, median, steals, defences, wrongCalls } = words.figures;
    const figures = [
      [best, time(standing.best_ms)],
      [median, time(standing.comparable_median_ms ?? null)],
      [steals, standing.steals],
      [defences, standing.defences],
      [wrongCalls, standing.wrong_calls],
    ];
    const held = suspects.flatMap((card) => (card.holder === player.id && faceOf(card)) || []);
    return h(
      'li',
      { value: rank, 'data-mark': player.mark, 'data-mine': player.id === you },
      h(
        'h2',
        {},
        winners.length > 0 && h('span', 'rank', rank),
        badge(player),
        nameTag(player),
        h('b', {}, standing.cards),
        h('small', {}, words.held(standing.cards)),
      ),
      timed && h('p', 'solo-time', words.time(races_total, preciseSeconds(total(player.id)))),
      view.stood_in.includes(player.id) && h('p', 'stood-in help', icon('bot'), t.seats.stoodIn),
      held.length > 0 && h('div', 'held-suspects', held.map(portrait)),
      h(
        'dl',
        {},
        figures.map(([label, value]) => h('div', {}, h('dt', {}, label), h('dd', {}, value))),
      ),
    );
  });
  const noMedian = standings.some((it) => it.best_ms !== null && !it.comparable_median_ms);
  const list = h('ol', 'standings', rows);
  return noMedian ? h('div', {}, list, h('p', 'help median-note', words.figures.noMedian)) : list;
}
