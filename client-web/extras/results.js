// The results screen: who won, the game's own figures, the tally, the replay and the rematch.

import { server } from '../net/server.js';
import { button, codeTag, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { pageLayout } from '../page/layout.js';
import { linkField, shareButtons } from '../page/share.js';
import { chatPanel } from '../room/chat.js';
import { headline } from './headline.js';
import { howToPlay } from '../room/how-to-play.js';
import { fallenRecords, roomButton } from '../room/on-demand.js';
import { seatList } from '../room/seat-list.js';
import { finishedSolo } from '../room/solo.js';
import { startBar } from '../room/start-bar.js';
import { tally } from './tally.js';

/**
 * @import { View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { RoomLink } from '../room/room-link.js'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/**
 * @param {Game} game
 * @param {RoomContext} room
 * @returns {Screen}
 */
export function results(game, room) {
  const [folder, offer] = [h('section', 'folder'), h('section', 'sheet replay-offer')];
  const [redraw, redrawOffer] = [redrawer(folder), redrawer(offer)];
  const chat = h('section', 'sheet', chatPanel(room));
  const [start, wins, people] = [startBar(room, chat), tally(room), seatList(room)];
  const [next, records] = [h('section', 'sheet', people.element), fallenRecords(room)];
  const nextGame = game.nextGame?.(room);
  const help = howToPlay(game, room);
  const leave = h(
    'div',
    'leave',
    help.opener('quiet', 'lesson'),
    roomButton(room, 'quiet'),
    button('quiet', room.leave, icon('leave'), t.leave),
    help.dialog,
  );
  const extras = h('div', 'results-extras', next, wins.element, offer, chat);

  /** @param {View} view */
  function draw(view) {
    const tab = h('p', 'tab', t.caseNumber, ' ', codeTag(view.code));
    const solo = finishedSolo(game, view, room.you);
    const [top, ...body] =
      solo?.report(view, replayLink(room.link, view)) ?? resultsSummary(game, view, room.you);
    return [tab, top, records, nextGame, ...body];
  }

  /** @param {View} view */
  function update(view) {
    const link = replayLink(room.link, view);
    redraw(link, () => draw(view));
    redrawOffer(link, () => replayOffer(link, view));
    offer.hidden = !view.replay;
    chat.hidden = view.locked && view.players.length === 1 && view.people.length === 1;
    next.hidden = chat.hidden && !view.watchers;
    [start, wins, people].forEach((part) => part.update(view));
  }

  room.link.subscribe(offer, () => update(room.view()), room.closed);
  return { element: pageLayout('results', folder, extras, leave, start.element), update };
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
 * @param {RoomLink} link
 * @param {View} view
 */
const replayLink = ({ url }, { replay }) =>
  `${url?.replace(/\/r\/\w+$/, '') ?? location.origin + server.base}/replay/${replay}`;

/**
 * @param {string} link
 * @param {View} view
 */
function replayOffer(link, view) {
  const field = linkField(link, t.replay.link);
  const href = `${server.base}/replay/${view.replay}`;
  return [
    h('h2', {}, t.replay.title),
    h('p', 'help', t.replay.help),
    h('a', { class: 'nav-link', href, target: '_blank' }, icon('play'), t.replay.watch),
    shareButtons(field, t.invite),
    field,
  ];
}
