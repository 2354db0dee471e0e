// Over a game that is paused: why, and what the host can do about it.

import { button, h, region } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { can } from './people.js';

/** @import { Place } from './room.js' */

/** @param {Place} place */
export const endButton = ({ send }) =>
  button('plain', () => confirm(t.confirmEnd) && send({ type: 'end' }), icon('flag'), t.end);

/** @param {Place} place */
export function curtain(place) {
  const element = h('div', { class: 'curtain', role: 'status' });
  const redraw = region(element);
  const resume = () => place.send({ type: 'resume' });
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
            h('p', {}, t.paused[view.paused]),
            can(view, 'resume') && button('primary', resume, icon('play'), t.resume),
            can(view, 'resume') && endButton(place),
          ),
      );
    },
  };
}
