// Covers a paused game, says why it is paused, and offers the host's controls.

import { button, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { can } from './players.js';

/** @import { RoomContext } from './room-screens.js' */

/** @param {RoomContext} room */
export const endButton = ({ confirmAndSend }) =>
  button('plain', () => confirmAndSend(t.confirmEnd, { type: 'end' }), icon('flag'), t.end);

/** @param {RoomContext} room */
export function pauseOverlay(room) {
  const element = h('div', { class: 'pause-overlay', role: 'status' });
  const redraw = redrawer(element);
  const resume = () => room.send({ type: 'resume' });
  return {
    element,
    /** @param {import('protocol').View} view */
    update(view) {
      redraw(
        [view.paused, view.me?.can],
        () =>
          view.paused &&
          h(
            'div',
            'sheet',
            h('h2', {}, t.paused.title),
            !(view.paused === 'host' && can(view, 'resume')) && h('p', {}, t.paused[view.paused]),
            can(view, 'resume') && button('primary', resume, icon('play'), t.resume),
            can(view, 'resume') && endButton(room),
          ),
      );
    },
  };
}
