// A try's room. It has one person and a ghost, so it shows no lobby, invitation, settings or chat.

import { navigate } from '../../../net/server.js';
import { warnBeforeBack } from '../../../page/back-guard.js';
import { button, h, iconButton, setContent } from '../../../page/dom.js';
import { icon } from '../../../page/icons.js';
import { t } from '../../../page/language.js';
import { languageButton, muteButton, pageLayout } from '../../../page/layout.js';
import { deviceStore } from '../../../page/storage.js';
import { modalDialog } from '../../../room/dialog.js';
import { endButton, pauseOverlay } from '../../../room/pause-overlay.js';
import { can } from '../../../room/players.js';
import { challengeHelp } from './help.js';
import { tabTry } from './saved.js';
import { words } from './words.js';

/** @import { DisplayMode, RoomContext, ScreenFactory } from '../../../room/room-screens.js' */

/**
 * @param {string} id
 * @returns {DisplayMode}
 */
export const tryMode = (id) => ({
  path: `/c/${id}/try`,
  watches: false,
  shownCode: () => '',
  screens: { lobby: starting, playing: (...parts) => playing(id, ...parts) },
  async loadResults() {
    const { tryResults } = await import('./results.js');
    return (_game, room) => tryResults(id, room);
  },
});

/** @type {ScreenFactory} Starts at once. The button is for a start that was refused or lost. */
function starting(_game, { send }) {
  const start = () => send({ type: 'start' });
  start();
  const sheet = h(
    'section',
    'sheet',
    h('h1', {}, words.starting),
    button('primary', start, t.start),
  );
  return { element: pageLayout('narrow', sheet), update() {} };
}

/**
 * @param {string} id
 * @param {Parameters<ScreenFactory>} parts
 * @returns {ReturnType<ScreenFactory>}
 */
function playing(id, ...[game, context, { setup }]) {
  const counts = tabTry(id)?.counts;
  const question = counts ? words.confirmGiveUp : words.confirmStop;
  /** @type {RoomContext} Its only confirmation is for ending the try, so that question is replaced. */
  const room = {
    ...context,
    confirmAndSend: (_, command) => context.confirmAndSend(question, command),
  };
  deviceStore.set('played.face_up', 'yes');
  const running = new AbortController();
  room.closed.addEventListener('abort', () => running.abort());
  warnBeforeBack(running.signal);

  const [screen, overlay, end] = [game.mount(room), pauseOverlay(room), endButton(room)];
  const help = setup.game === 'face_up' ? challengeHelp(setup.settings, room.closed) : undefined;
  const { dialog, sheet, top } = modalDialog(t.menu);
  setContent(
    sheet,
    top(languageButton()),
    help && button('plain', help.open, t.howToPlay),
    end,
    button(
      'plain',
      () => navigate(`/c/${id}`),
      icon('leave'),
      counts ? words.finishLater : words.back,
    ),
  );
  const pause = iconButton(icon('pause'), t.pause, () => room.send({ type: 'pause' }));
  const bar = h(
    'header',
    'bar',
    iconButton(icon('menu'), t.menu, () => dialog.showModal()),
    h('div', 'title-area', h('h1', {}, counts ? words.challenge : words.practice), screen.progress),
    pause,
    muteButton(),
  );
  const main = h('main', {}, h('div', 'playfield', screen.element), overlay.element);
  return {
    element: h('div', 'playing', bar, main, dialog, help?.dialog),
    update(view) {
      if (view.phase !== 'playing') running.abort();
      [screen, overlay].forEach((part) => part.update(view));
      end.hidden = !can(view, 'end');
      pause.classList.toggle('invisible', !can(view, 'pause'));
    },
  };
}
