// Draws players' badges and names, and looks players up in a view.

import { h, svg } from '../page/dom.js';

/** @import { Player, View } from 'protocol' */

const SHAPES = [
  'M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.2L12 17l-5.6 3.2L7.6 14 3 9.6l6.3-.8z',
  'M12 5.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z',
  'M12 4l8 14H4z',
  'M6 6h12v12H6z',
  'M12 20l-7-7.5C1.5 8 8 2.5 12 8c4-5.5 10.5 0 7 4.5z',
  'M14 3L5.5 13.5H11L10 21l8.5-11H13z',
  'M12 3l7 9-7 9-7-9z',
  'M9.5 4h5v5.5H20v5h-5.5V20h-5v-5.5H4v-5h5.5z',
];

/** @param {{ mark: number }} player */
export const badge = ({ mark }) =>
  svg(
    'svg',
    { class: 'badge', viewBox: '0 0 24 24', 'data-mark': mark, 'aria-hidden': 'true' },
    svg('path', { d: SHAPES[mark % SHAPES.length] }),
  );

/** @param {{ name: string }} person */
export const nameTag = ({ name }) =>
  h('bdi', { class: 'name', title: name, translate: 'no' }, name);

/**
 * A name for use in a sentence, isolated so that a right-to-left one reorders nothing around it.
 * @param {{ name: string }} person
 */
export const inlineName = ({ name }) => `\u2068${name}\u2069`;

/**
 * Finds a player by id, even one who has left.
 * @param {View} view
 * @param {string} id
 * @returns {Player}
 */
export function playerOf(view, id) {
  const player = [...view.players, ...view.departed].find((player) => player.id === id);
  const person = view.people.find((person) => person.id === id);
  return (
    player ?? { id, name: '?', mark: 0, connected: false, bot: null, stand_in: null, ...person }
  );
}

/**
 * Those who play the running game, or will play the next.
 * @param {View} view
 */
export const lineup = ({ phase, players, will_play }) =>
  phase === 'playing' ? players : players.filter(({ id }) => will_play.includes(id));

/**
 * @param {View} view
 * @param {string | null} id
 */
export const statusOf = (view, id) => view.people.find((person) => person.id === id)?.status;

/**
 * @param {View} view
 * @param {import('protocol').Action} action
 */
export const can = (view, action) => view.me?.can.includes(action) ?? false;
