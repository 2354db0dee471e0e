// The bar that starts a game, or says why this person cannot.

import { navigate } from '../net/server.js';
import { button, h, redrawer } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { unreadChat } from './chat.js';
import { hostQuestion, lazySection } from './on-demand.js';
import { can, inlineName, playerOf, statusOf } from './players.js';
import { forgetSeat } from './saved-seats.js';

/**
 * @import { View } from 'protocol'
 * @import { RoomContext } from './room-screens.js'
 */

/**
 * @param {RoomContext} room
 * @param {HTMLElement} chatPanel Its unread line is shown on the bar, which is always in sight.
 */
export function startBar(room, chatPanel) {
  const { you, send } = room;
  const element = h('div', 'start-bar');
  const unread = unreadChat(room, chatPanel);
  const redraw = redrawer(element);
  const question = hostQuestion(room);
  const leftOut = lazySection(
    room,
    (view) => view.people.some(({ id }) => !view.will_play.includes(id)),
    (parts) => parts.leftOut(room),
  );
  return {
    element,
    /** @param {View} view */
    update(view) {
      const host = view.host ? inlineName(playerOf(view, view.host)) : null;
      const obstacle = you && view.forecast?.obstacle;
      const waitingText = host ? t.waitingFor(host) : t.noHost;
      const stuck = obstacle ? obstacle.code : you && view.host === you && 'too_few_players';
      const why = whyWaiting(room, view) ?? (stuck ? errorText(stuck) : waitingText);
      const start = () => send({ type: 'start' });
      redraw([view.me?.can, why, view.locked, statusOf(view, you)], () => [
        question,
        leftOut,
        can(view, 'start')
          ? button('primary', start, view.phase === 'finished' ? t.rematch : t.start)
          : h('p', { role: 'status' }, why),
        takeSeatButton(room, view, 'plain'),
        can(view, 'lobby') && button('quiet', () => send({ type: 'lobby' }), t.backToLobby),
        unread,
      ]);
    },
  };
}

/**
 * Why this person has no seat, if they have none.
 * @param {RoomContext} room
 * @param {View} view
 */
export function whyWaiting({ you, unrecognised }, view) {
  if (unrecognised) return t.guest.host(inlineName(unrecognised));
  if (statusOf(view, you) === 'sitting_out') return t.guest.sittingOut;
  const wait = view.waiting.find(({ person }) => you && person === you)?.waits_for;
  return wait && (wait === 'free_seat' ? t.guest.full : t.guest.running);
}

/**
 * The button by which somebody who has no seat asks for one.
 * @param {RoomContext} room
 * @param {View} view
 * @param {string} classes
 */
export function takeSeatButton({ you, unrecognised, send }, view, classes) {
  const askForName = () => (forgetSeat(view.code), navigate(`/r/${view.code}`));
  if (!you)
    return (
      !view.locked && button(classes, askForName, unrecognised ? t.guest.otherName : t.sitDown)
    );
  const sitIn = () => send({ type: 'sit_in' });
  return statusOf(view, you) === 'sitting_out' && button(classes, sitIn, t.sitDown);
}
