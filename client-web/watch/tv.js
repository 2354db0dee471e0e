// The big screen: a watcher whose screens are read from across a room, and who may keep the code secret.

import { GAMES } from '../games/index.js';
import { readCode } from '../net/code.js';
import { server } from '../net/server.js';
import { loadAssets } from '../page/assets.js';
import { codeForm } from '../page/code-form.js';
import { dress, fill, h, iconButton, region } from '../page/dom.js';
import { languageButton, logo, muteButton, showNotice } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { device } from '../page/memory.js';
import { entitle } from '../page/screen.js';
import { chatSwitch, ticker } from '../room/chat.js';
import { Visit } from '../room/visit.js';
import { addressOf, tvLobby, tvResults, tvTable } from './tv-screens.js';
import { loadWords, words } from './words.js';

/**
 * @import { View } from 'protocol'
 * @import { Stay } from '../main.js'
 * @import { Layout, Vantage } from '../room/room.js'
 */

const SMALLEST_FIT = 0.4;

await Promise.all([loadAssets(import.meta.url, 'tv.css'), loadWords()]);

const isSecret = () => device.get('code-hidden') !== null;

/** @type {Vantage} */
const BIG_SCREEN = {
  path: '/tv/',
  watches: true,
  shownCode: (code) => (isSecret() ? '' : code),
  screens: { lobby: framed(tvLobby), playing: framed(tvTable), finished: framed(tvResults) },
};

/**
 * @param {string} path What follows `/tv/`.
 * @returns {Stay}
 */
export function open(path) {
  // With the code hidden the address has none, and a reload must still find the room.
  const code = path ? readCode(BIG_SCREEN.path + path) : history.state?.code;
  /** @type {Visit | undefined} */
  let visit;
  let closed = false;
  async function redraw() {
    await loadWords();
    if (closed) return;
    if (visit) visit.redraw();
    else if (code || path) visit = new Visit(code, BIG_SCREEN);
    else showNotice(words.tv.ask, codeForm(BIG_SCREEN.path));
  }
  redraw();
  return { redraw, close: () => ((closed = true), visit?.close()) };
}

/**
 * Puts the bar above a screen.
 * @param {import('./tv-screens.js').TvLayout} layout
 * @returns {Layout}
 */
function framed(layout) {
  return (game, place, view) => {
    const screen = layout(game, place, isSecret);
    const { code } = place.info;
    const joining = h('p', 'joining');
    const redrawJoining = region(joining);
    const secrecy = iconButton(icon('eye'), words.tv.hide, () => {
      device.set('code-hidden', isSecret() ? null : 'yes');
      const shown = BIG_SCREEN.shownCode(code);
      history.replaceState({ code }, '', server.base + BIG_SCREEN.path + shown);
      entitle(shown);
      update(place.view());
    });
    const tools = [secrecy, chatSwitch(place), muteButton(), fullScreen(), languageButton()];
    const title = h('h1', {}, GAMES[view.game?.kind ?? view.setup.game].title);
    const bar = h('header', 'bar', logo(), title, screen.progress, ticker(place), joining, tools);
    const element = h('div', 'table tv', bar, screen.element);
    const refit = () => element.querySelectorAll('.shrink-to-fit').forEach(fit);

    /** @param {View} view */
    function update(view) {
      screen.update(view);
      const inviting = view.phase !== 'lobby' && !view.locked && !isSecret();
      redrawJoining([inviting, isSecret()], () => {
        dress(secrecy, { 'aria-pressed': String(isSecret()) });
        fill(secrecy, icon(isSecret() ? 'unseen' : 'eye'));
        return inviting && [addressOf(place.info), h('b', 'typed', code)];
      });
      requestAnimationFrame(refit);
    }

    addEventListener('resize', refit, { signal: place.closed });
    return { element, update, hear: screen.hear };
  };
}

function fullScreen() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen().catch(() => {});
  return document.fullscreenEnabled && iconButton(icon('expand'), words.tv.fullScreen, toggle);
}

/** @param {Element} box */
function fit(box) {
  // What a game draws is left as it drew it.
  const holder = box.closest('.playfield') ?? box;
  if (!(holder instanceof HTMLElement)) return;
  for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
    dress(holder, { '--fit': scale.toFixed(2) });
    if (box.scrollHeight <= box.clientHeight + 1) return;
  }
}
