// The bar that starts a game, or says why this person cannot.

import { go, server } from '../net/server.js';
import { button, h, region } from '../page/dom.js';
import { explain, t } from '../page/language.js';
import { forgetSeat } from './kept-seat.js';
import { can, named, playerOf } from './people.js';

/**
 * @import { View } from 'protocol'
 * @import { Place } from './room.js'
 */

/** @param {Place} place */
export function nextGame({ you, guest, send, info }) {
  const element = h('div', 'next-game');
  const redraw = region(element);
  const sitDown = () => {
    forgetSeat(info.code);
    go(`/r/${info.code}`);
  };
  return {
    element,
    /** @param {View} view */
    update(view) {
      const host = view.host ? named(playerOf(view, view.host)) : null;
      const obstacle = you && view.forecast?.obstacle;
      const awaited = host ? t.waitingFor(host) : t.noHost;
      const why = guest ? whyWaiting(view) : obstacle ? explain(obstacle.code) : awaited;
      const start = () => send({ type: 'start' });
      redraw([view.me?.can, why, view.locked], () => [
        can(view, 'start')
          ? button('primary', start, view.phase === 'finished' ? t.rematch : t.start)
          : h('p', { role: 'status' }, why),
        !you && !guest && !view.locked && button('plain', sitDown, t.sitDown),
        can(view, 'lobby') && button('quiet', () => send({ type: 'lobby' }), t.backToLobby),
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
