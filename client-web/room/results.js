// After a game: who won, the game's own figures, the tally, the replay and the rematch.

import { server } from '../net/server.js';
import { button, h, region } from '../page/dom.js';
import { frame } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { linkField, shareButtons } from '../page/share.js';
import { chatSheet } from './chat.js';
import { headline } from './headline.js';
import { linkTo } from './invite.js';
import { nextGame } from './next-game.js';
import { finishedSolo } from './solo.js';
import { tally } from './tally.js';
import { watchers } from './watchers.js';

/**
 * @import { RoomInfo, View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { Place } from './room.js'
 */

/**
 * @param {Game} game
 * @param {Place} place
 * @returns {Screen}
 */
export function results(game, place) {
  const [folder, keepsake] = [h('section', 'folder'), h('section', 'sheet keepsake')];
  const [redraw, redrawKeepsake] = [region(folder), region(keepsake)];
  const [again, wins, audience] = [nextGame(place), tally(place), watchers(place)];
  audience.element.classList.add('sheet');
  const chat = h('section', 'sheet', chatSheet(place));
  const leave = button('quiet leave', place.leave, icon('leave'), t.leave);
  const sequel = h('div', 'sequel', wins.element, audience.element, keepsake, chat);

  /** @param {View} view */
  function draw(view) {
    const tab = h('p', 'tab', t.caseNumber, ' ', h('b', 'typed', view.code));
    const solo = finishedSolo(game, view, place.you);
    const body = solo?.report(view, replayLink(place.info, view)) ?? report(game, view, place.you);
    return [tab, ...body];
  }

  return {
    element: frame('results', folder, sequel, leave, again.element),
    update(view) {
      redraw(view.replay, () => draw(view));
      redrawKeepsake(view.replay, () => replayOffer(place.info, view));
      keepsake.hidden = !view.replay;
      chat.hidden = view.locked && view.players.length === 1;
      [again, wins, audience].forEach((part) => part.update(view));
    },
  };
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {string | null} you
 */
export const report = (game, view, you) => [headline(game, view, you), game.results(view, you)];

/**
 * @param {RoomInfo} info
 * @param {View} view
 */
const replayLink = (info, { replay }) =>
  `${linkTo(info)?.replace(/\/r\/\w+$/, '') ?? location.origin + server.base}/replay/${replay}`;

/**
 * @param {RoomInfo} info
 * @param {View} view
 */
function replayOffer(info, view) {
  const field = linkField(replayLink(info, view), t.replay.link);
  const href = `${server.base}/replay/${view.replay}`;
  return [
    h('h2', {}, t.replay.title),
    h('p', 'help', t.replay.help),
    h('a', { class: 'way', href, target: '_blank' }, icon('play'), t.replay.watch),
    shareButtons(field, t.invite),
    field,
  ];
}
