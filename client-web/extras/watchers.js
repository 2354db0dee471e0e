// Tells the host how many are watching, and offers to send them out.

import { button, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { can } from '../room/players.js';

/** @param {import('../room/room-screens.js').RoomContext} room */
export function watcherCount({ confirmAndSend, onView }) {
  const element = h('div', 'watchers');
  const count = h('p');
  const redraw = redrawer(count);
  const sendOut = () => confirmAndSend(t.watchers.confirm, { type: 'remove_watchers' });
  element.append(count, button('link', sendOut, t.watchers.sendOut));
  onView((view) => {
    // Newcomers who wait for a seat watch meanwhile, and are sent out with the others.
    const newcomers = view.waiting.filter(({ stays, person }) => !stays && person !== view.me?.id);
    const watching = view.watchers + newcomers.length;
    element.hidden = !can(view, 'remove_watchers');
    redraw(watching, () => [icon('eye'), t.watchers.count(watching)]);
  });
  return element;
}
