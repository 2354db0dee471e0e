// Asks the host whether somebody who gave an absent person's name is that person.

import { button, h, redrawer } from '../page/dom.js';
import { can, inlineName } from '../room/players.js';
import { words } from './words.js';

/** @param {import('../room/room-screens.js').RoomContext} room */
export function hostQuestion({ send, onView }) {
  const element = h('div', { class: 'host-question', role: 'alert' });
  const redraw = redrawer(element);
  onView((view) => {
    const guest = can(view, 'recognise') && view.waiting.find((it) => it.waits_for === 'host');
    redraw(guest, () => {
      if (!guest) return null;
      const answer = (/** @type {boolean} */ same) => () =>
        send({ type: 'recognise', guest: guest.id, same });
      return h(
        'div',
        { 'data-subject': guest.id },
        h('p', {}, words.question.same(inlineName(guest))),
        button('solid', answer(true), words.question.yes),
        button('plain', answer(false), words.question.no),
      );
    });
  });
  return element;
}
