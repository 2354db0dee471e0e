// The screen of a running game: the game's own screen, the bar above it and the menu.

import { GAMES } from '../games/index.js';
import { button, h, iconButton, redrawer } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { languageButton, muteButton } from '../page/layout.js';
import { deviceStore } from '../page/storage.js';
import { chatBar, chatPanel, chatTicker } from './chat.js';
import { invitation } from './invite.js';
import { endButton, pauseOverlay } from './pause-overlay.js';
import { can } from './players.js';
import { seatList } from './seat-list.js';
import { seatSettingTexts } from './seat-settings.js';
import { whyWaiting } from './start-bar.js';

/**
 * @import { View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { RoomContext } from './room-screens.js'
 */

/**
 * @param {Game} game
 * @param {RoomContext} room
 * @param {View} view
 * @returns {Screen}
 */
export function gameScreen(game, room, view) {
  const playing = room.you !== null && game.scores(view).has(room.you);
  if (playing) deviceStore.set(`played.${view.setup.game}`, 'yes');
  const screen = game.mount(room);
  const people = seatList(room, (view, player) => seatSettingTexts(game, view, player));
  const [overlay, chat, end] = [pauseOverlay(room), chatBar(room), endButton(room)];
  const dialog = menu(room, [people.element, end, chatPanel(room)]);
  const opener = iconButton(icon('menu'), t.menu, () => dialog.showModal());
  const pause = iconButton(icon('pause'), t.pause, () => room.send({ type: 'pause' }));
  const watcherNote = h('p', { class: 'watcher-note', role: 'status', hidden: playing });
  const redrawWatcherNote = redrawer(watcherNote);
  const title = h('h1', {}, GAMES[view.setup.game].title);
  const titleArea = h('div', 'title-area', title, screen.progress, chatTicker(room));
  const bar = h('header', 'bar', opener, titleArea, pause, chat.opener, muteButton(), chat.bar);

  return {
    element: h(
      'div',
      'playing',
      bar,
      h('main', {}, watcherNote, h('div', 'playfield', screen.element), overlay.element),
      dialog,
    ),
    onMessage: screen.onMessage,
    update(view) {
      [screen, people, overlay].forEach((part) => part.update(view));
      end.hidden = !can(view, 'end');
      pause.hidden = view.host !== room.you;
      pause.classList.toggle('invisible', !can(view, 'pause'));
      const dropped = view.players.some((it) => !it.connected && !it.bot && !it.stand_in);
      opener.classList.toggle(
        'needs-attention',
        (can(view, 'give_seat') && view.waiting.length > 0) || (can(view, 'stand_in') && dropped),
      );
      const role = room.guest ? whyWaiting(view) : room.you ? t.guest.running : t.watching;
      redrawWatcherNote(role, () => role);
    },
  };
}

/**
 * @param {RoomContext} room
 * @param {HTMLElement[]} parts
 */
function menu(room, parts) {
  const leave = () => (room.you === null || confirm(t.confirmLeave)) && room.leave();
  const dialog = h('dialog', { 'aria-label': t.menu });
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  const top = h(
    'div',
    'menu-top',
    languageButton(),
    iconButton(icon('close'), t.close, () => dialog.close()),
  );
  dialog.append(
    h('div', 'sheet', top, parts, invitation(room), button('plain', leave, icon('leave'), t.leave)),
  );
  return dialog;
}
