// The results screen: who won, the game's own figures, the tally, the replay and the rematch.

import { server } from '../net/server.js';
import { button, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { pageLayout } from '../page/layout.js';
import { linkField, shareButtons } from '../page/share.js';
import { chatPanel } from './chat.js';
import { headline } from './headline.js';
import { linkTo } from './invite.js';
import { finishedSolo } from './solo.js';
import { startBar } from './start-bar.js';
import { tally } from './tally.js';
import { watcherCount } from './watchers.js';

/**
 * @import { RoomInfo, View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { RoomContext } from './room-screens.js'
 */

/**
 * @param {Game} game
 * @param {RoomContext} room
 * @returns {Screen}
 */
export function results(game, room) {
  const [folder, offer] = [h('section', 'folder'), h('section', 'sheet replay-offer')];
  const [redraw, redrawOffer] = [redrawer(folder), redrawer(offer)];
  const [start, wins, watching] = [startBar(room), tally(room), watcherCount(room)];
  watching.element.classList.add('sheet');
  const chat = h('section', 'sheet', chatPanel(room));
  const leave = button('quiet leave', room.leave, icon('leave'), t.leave);
  const extras = h('div', 'results-extras', wins.element, watching.element, offer, chat);

  /** @param {View} view */
  function draw(view) {
    const tab = h('p', 'tab', t.caseNumber, ' ', h('b', 'typewriter', view.code));
    const solo = finishedSolo(game, view, room.you);
    const body =
      solo?.report(view, replayLink(room.info, view)) ?? resultsSummary(game, view, room.you);
    return [tab, ...body];
  }

  return {
    element: pageLayout('results', folder, extras, leave, start.element),
    update(view) {
      redraw(view.replay, () => draw(view));
      redrawOffer(view.replay, () => replayOffer(room.info, view));
      offer.hidden = !view.replay;
      chat.hidden = view.locked && view.players.length === 1;
      [start, wins, watching].forEach((part) => part.update(view));
    },
  };
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {string | null} you
 */
export const resultsSummary = (game, view, you) => [
  headline(game, view, you),
  game.results(view, you),
];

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
    h('a', { class: 'nav-link', href, target: '_blank' }, icon('play'), t.replay.watch),
    shareButtons(field, t.invite),
    field,
  ];
}
