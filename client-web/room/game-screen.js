// The screen of a running game: the game's own screen, the bar above it and the menu.

import { GAMES } from '../games/index.js';
import { warnBeforeBack } from '../page/back-guard.js';
import { button, h, iconButton, redrawer, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { languageButton, muteButton } from '../page/layout.js';
import { deviceStore } from '../page/storage.js';
import { chatBar, chatPanel, chatTicker } from './chat.js';
import { modalDialog } from './dialog.js';
import { howToPlay } from './how-to-play.js';
import { invitation } from './invite.js';
import { hostQuestion, roomButton } from './on-demand.js';
import { endButton, pauseOverlay } from './pause-overlay.js';
import { can } from './players.js';
import { seatList } from './seat-list.js';
import { seatSettingTexts } from './seat-settings.js';
import { takeSeatButton, whyWaiting } from './start-bar.js';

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
  const running = new AbortController();
  room.closed.addEventListener('abort', () => running.abort());
  if (playing) warnBeforeBack(running.signal);
  // A line left unread in the lobby would be stale on the results.
  room.chat.markRead();
  const screen = game.mount(room);
  const help = howToPlay(game, room);
  const people = seatList(room, (view, player) => seatSettingTexts(game, view, player));
  const [overlay, chat, end] = [pauseOverlay(room), chatBar(room), endButton(room)];
  const dialog = menu(room, [
    hostQuestion(room),
    help.opener('plain', 'rules'),
    people.element,
    end,
    chatPanel(room),
  ]);
  const opener = iconButton(icon('menu'), t.menu, () => dialog.showModal());
  const pause = iconButton(icon('pause'), t.pause, () => room.send({ type: 'pause' }));
  const watcherNote = h('div', { class: 'watcher-note', hidden: playing });
  const redrawWatcherNote = redrawer(watcherNote);
  const title = h('h1', {}, GAMES[view.setup.game].title);
  const titleArea = h('div', 'title-area', title, screen.progress, chatTicker(room));
  const bar = h(
    'header',
    'bar',
    opener,
    titleArea,
    pause,
    chat.opener,
    muteButton(),
    hostQuestion(room),
    chat.bar,
  );

  return {
    element: h(
      'div',
      'playing',
      bar,
      h('main', {}, watcherNote, h('div', 'playfield', screen.element), overlay.element),
      dialog,
      help.dialog,
    ),
    onMessage: screen.onMessage,
    update(view) {
      if (view.phase !== 'playing') running.abort();
      [screen, people, overlay].forEach((part) => part.update(view));
      end.hidden = !can(view, 'end');
      pause.hidden = view.host !== room.you;
      pause.classList.toggle('invisible', !can(view, 'pause'));
      const dropped = view.players.some((it) => !it.connected && !it.bot && !it.stand_in);
      opener.classList.toggle(
        'needs-attention',
        (can(view, 'give_seat') && view.waiting.length > 0) || (can(view, 'stand_in') && dropped),
      );
      const role = whyWaiting(room, view) ?? t.watching;
      redrawWatcherNote(
        [role, view.locked],
        () =>
          !playing && [
            h('p', { role: 'status' }, role),
            takeSeatButton(room, view, 'link'),
            !room.unrecognised && help.opener('link', 'lesson'),
          ],
      );
    },
  };
}

/**
 * @param {RoomContext} room
 * @param {HTMLElement[]} parts
 */
function menu(room, parts) {
  const { dialog, sheet, top } = modalDialog(t.menu);
  const leave = button('plain', room.leave, icon('leave'), t.leave);
  setContent(
    sheet,
    top(languageButton()),
    parts,
    invitation(room),
    roomButton(room, 'plain'),
    leave,
  );
  return dialog;
}
