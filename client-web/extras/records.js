// A room's records, and each person's wins by game.

import { GAMES, KINDS } from '../games/index.js';
import { h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { millis } from '../page/language.js';
import { badge, inlineName, nameTag, playerOf } from '../room/players.js';
import { replayLink } from './history.js';
import { words } from './words.js';

/**
 * @import { Feat, View } from 'protocol'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/** @type {Record<Feat, (value: number) => string>} */
const AMOUNTS = {
  quickest_reaction: millis,
  closest_finish: millis,
  best_dossier: (points) => words.records.points(points),
};

/**
 * @param {View} view
 * @param {boolean} withLinks
 */
export function recordList(view, withLinks) {
  const rows = (view.members_only?.records ?? []).map(({ feat, player, value, replay }) => {
    const [holder, label] = [playerOf(view, player), words.records.feats[feat]];
    return h(
      'li',
      'seat',
      badge(holder),
      h('div', 'who', nameTag(holder), h('small', {}, label)),
      h('b', {}, AMOUNTS[feat](value)),
      withLinks && replayLink(replay, label),
    );
  });
  return rows.length > 0 && h('ul', 'record-list', rows);
}

/** @param {View} view */
export function winList(view) {
  const rows = view.tally.flatMap(({ player, wins }) => {
    const byGame = KINDS.flatMap((kind) =>
      wins[kind] ? `${GAMES[kind].title}\u00a0${wins[kind]}` : [],
    );
    const winner = playerOf(view, player);
    const who = h('div', 'who', nameTag(winner), h('small', {}, byGame.join(' · ')));
    return byGame.length > 0 ? h('li', 'seat', badge(winner), who) : [];
  });
  return rows.length > 0 && h('ul', 'win-list', rows);
}

/** @param {RoomContext} room The records that fell in the game just finished. */
export function fallenRecords({ onView }) {
  const element = h('div', 'fallen-records');
  const redraw = redrawer(element);
  onView((view) => {
    const lines = (view.members_only?.records ?? []).flatMap(
      ({ feat, player, value, replay, beat }) => {
        if (replay !== view.replay || typeof beat !== 'number') return [];
        const name = inlineName(playerOf(view, player));
        return words.records.fell(
          words.records.feats[feat],
          name,
          AMOUNTS[feat](value),
          AMOUNTS[feat](beat),
        );
      },
    );
    element.hidden = lines.length === 0;
    redraw(lines, () => lines.map((line) => h('p', {}, icon('cup'), line)));
  });
  return element;
}

/** @param {RoomContext} room */
export function tvRecords({ onView }) {
  const element = h('section', 'sheet records');
  const redraw = redrawer(element);
  onView((view) => {
    const records = view.members_only?.records ?? [];
    element.hidden = !view.name && records.length === 0;
    redraw([view.name, records, view.people], () => [
      h('h2', {}, view.name ? inlineName({ name: view.name }) : words.records.title),
      recordList(view, false),
    ]);
  });
  return element;
}
