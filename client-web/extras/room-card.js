// The top of a lobby that has a past: the room's name, its call, and the way to its history.

import { server } from '../net/server.js';
import { button, h, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { inlineName } from '../room/players.js';
import { callLink } from './description.js';
import { openRoomDialog } from './room-dialog.js';
import { words } from './words.js';

/** @param {import('../room/room-screens.js').RoomContext} room */
export function roomCard(room) {
  const element = h('section', 'sheet room-card');
  const redraw = redrawer(element);
  room.onView(({ name, members_only }) => {
    const { call, last_replay } = members_only ?? {};
    const href = `${server.base}/replay/${last_replay}`;
    element.hidden = !name && !call && !last_replay;
    redraw([name, call, last_replay], () => [
      name && h('h2', {}, inlineName({ name })),
      call && callLink(call),
      last_replay &&
        h(
          'div',
          'actions',
          h('a', { class: 'nav-link', href, target: '_blank' }, icon('play'), words.history.last),
          button('quiet', () => openRoomDialog(room, true), icon('cup'), words.history.short),
        ),
    ]);
  });
  return element;
}
