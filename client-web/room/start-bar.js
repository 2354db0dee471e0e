// The bar that starts a game, or says why this person cannot.

import { navigate, server } from '../net/server.js';
import { button, h, redrawer } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { unreadChat } from './chat.js';
import { can, inlineName, playerOf } from './players.js';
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
  const { you, guest, send, link } = room;
  const element = h('div', 'start-bar');
  const unread = unreadChat(room, chatPanel);
  const redraw = redrawer(element);
  const sitDown = () => {
    forgetSeat(link.code);
    navigate(`/r/${link.code}`);
  };
  return {
    element,
    /** @param {View} view */
    update(view) {
      const host = view.host ? inlineName(playerOf(view, view.host)) : null;
      const obstacle = you && view.forecast?.obstacle;
      const waitingText = host ? t.waitingFor(host) : t.noHost;
      const why = guest ? whyWaiting(view) : obstacle ? errorText(obstacle.code) : waitingText;
      const start = () => send({ type: 'start' });
      redraw([view.me?.can, why, view.locked], () => [
        can(view, 'start')
          ? button('primary', start, view.phase === 'finished' ? t.rematch : t.start)
          : h('p', { role: 'status' }, why),
        !you && !guest && !view.locked && button('plain', sitDown, t.sitDown),
        can(view, 'lobby') && button('quiet', () => send({ type: 'lobby' }), t.backToLobby),
        unread,
      ]);
    },
  };
}

/** @param {View} view */
export const whyWaiting = (view) =>
  view.locked
    ? t.guest.locked
    : view.players.length >= server.seats
      ? t.guest.full
      : t.guest.running;
