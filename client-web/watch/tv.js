// The big screen: a watcher with large layouts, which can hide the room's code.

import { GAMES } from '../games/index.js';
import { parseCode } from '../net/room-code.js';
import { server } from '../net/server.js';
import { loadAssets } from '../page/assets.js';
import { codeForm } from '../page/code-form.js';
import { codeTag, h, iconButton, redrawer, setContent, setProps } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { languageButton, logo, muteButton, showNotice } from '../page/layout.js';
import { setTitle } from '../page/screen.js';
import { deviceStore } from '../page/storage.js';
import { chatMuteButton, chatTicker } from '../room/chat.js';
import { RoomClient } from '../room/room-client.js';
import { addressOf, tvGame, tvLobby, tvResults } from './tv-screens.js';
import { loadWords, words } from './words.js';

/**
 * @import { View } from 'protocol'
 * @import { Page } from '../main.js'
 * @import { DisplayMode, ScreenFactory } from '../room/room-screens.js'
 */

const SMALLEST_FIT = 0.4;

await Promise.all([loadAssets(import.meta.url, 'tv.css'), loadWords()]);

const isSecret = () => deviceStore.get('code-hidden') !== null;

/** @type {DisplayMode} */
const TV_MODE = {
  path: '/tv/',
  watches: true,
  shownCode: (code) => (isSecret() ? '' : code),
  screens: { lobby: withBar(tvLobby), playing: withBar(tvGame) },
  loadResults: async () => withBar(tvResults),
};

/**
 * @param {string} path What follows `/tv/`.
 * @returns {Page}
 */
export function open(path) {
  // A hidden code is kept in the history entry instead of the address, for reloads.
  const code = path ? (parseCode(path) ?? parseCode(TV_MODE.path + path)) : history.state?.code;
  /** @type {RoomClient | undefined} */
  let client;
  let closed = false;
  async function redraw() {
    await loadWords();
    if (closed) return;
    if (client) client.redraw();
    else if (code || path) client = new RoomClient(code, TV_MODE);
    else showNotice(words.tv.ask, codeForm(TV_MODE.path));
  }
  redraw();
  return { redraw, close: () => ((closed = true), client?.close()) };
}

/**
 * Adds the top bar to a screen.
 * @param {import('./tv-screens.js').TvScreenFactory} makeScreen
 * @returns {ScreenFactory}
 */
function withBar(makeScreen) {
  return (game, room, view) => {
    const screen = makeScreen(game, room, isSecret);
    const { code } = room.link;
    const joining = h('p', 'join-hint');
    const redrawJoining = redrawer(joining);
    const hideButton = iconButton(icon('eye'), words.tv.hide, () => {
      deviceStore.set('code-hidden', isSecret() ? null : 'yes');
      const shown = TV_MODE.shownCode(code);
      history.replaceState({ code }, '', server.base + TV_MODE.path + shown);
      setTitle(shown);
      update(room.view());
    });
    const tools = [hideButton, chatMuteButton(room), muteButton(), fullScreen(), languageButton()];
    const title = h('h1', {}, GAMES[view.game?.kind ?? view.setup.game].title);
    const bar = h(
      'header',
      'bar',
      logo(),
      title,
      screen.progress,
      chatTicker(room),
      joining,
      tools,
    );
    const element = h('div', 'playing tv', bar, screen.element);
    const refit = () => element.querySelectorAll('.shrink-to-fit').forEach(fit);

    /** @param {View} view */
    function update(view) {
      screen.update(view);
      const inviting = view.phase !== 'lobby' && !view.locked && !isSecret();
      redrawJoining([inviting, isSecret(), room.link.url], () => {
        setProps(hideButton, { 'aria-pressed': String(isSecret()) });
        setContent(hideButton, icon(isSecret() ? 'eyeOff' : 'eye'));
        return inviting && [addressOf(room.link.url), codeTag(code)];
      });
      requestAnimationFrame(refit);
    }

    room.link.subscribe(element, () => update(room.view()), room.closed);
    // Some parts are loaded later than the view that calls for them.
    const later = new MutationObserver(() => requestAnimationFrame(refit));
    if (view.phase !== 'playing') later.observe(screen.element, { childList: true, subtree: true });
    addEventListener('resize', refit, { signal: room.closed });
    return { element, update, onMessage: screen.onMessage };
  };
}

function fullScreen() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen().catch(() => {});
  return document.fullscreenEnabled && iconButton(icon('expand'), words.tv.fullScreen, toggle);
}

/**
 * Scales a box's content down until it fits, because a TV cannot be scrolled.
 * @param {Element} box
 */
function fit(box) {
  // Set the scale outside the game's own markup, which the game may redraw.
  const holder = box.closest('.playfield') ?? box;
  if (!(holder instanceof HTMLElement)) return;
  for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
    setProps(holder, { '--fit': scale.toFixed(2) });
    if (box.scrollHeight <= box.clientHeight + 1) return;
  }
}
