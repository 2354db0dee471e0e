// The router: opens the home page, a room, the big screen, a replay or a challenge, by the address.

import { loadChallenge } from './games/index.js';
import { linkedCode } from './net/linked-room.js';
import { server } from './net/server.js';
import { reloadIfStale } from './net/stale-page.js';
import { retryLostPictures } from './page/assets.js';
import { interceptBack } from './page/back-guard.js';
import { loadLanguage, onLanguageChange } from './page/language.js';
import { showNotLoaded } from './page/layout.js';
import { keepNextScreenState, showWaiting } from './page/screen.js';
import { guardControls } from './page/stray-input.js';
import { RoomClient } from './room/room-client.js';

/** @typedef {{ redraw(): void, close(): void }} Page */

/** @type {Page | undefined} */
let currentPage;
let navigations = 0;

/** Most visitors come by a room's link, so the other pages are loaded on demand. */
async function route() {
  currentPage?.close();
  currentPage = undefined;
  showWaiting(true);
  const navigation = ++navigations;
  const code = linkedCode();
  if (code !== undefined) return void (currentPage = new RoomClient(code));
  const [, section, ...rest] = location.pathname.slice(server.base.length).split('/');
  try {
    const page = await (section === 'tv'
      ? import('./watch/tv.js')
      : section === 'replay'
        ? import('./watch/replay.js')
        : section === 'c'
          ? loadChallenge()
          : import('./home.js'));
    if (navigation === navigations) currentPage = page.open(rest.join('/'));
  } catch {
    if (!(await reloadIfStale()) && navigation === navigations) showNotLoaded();
  }
}

// `boot.js` sets this if the browser is too old, or if a file was lost.
if (!document.documentElement.dataset.boot) {
  await loadLanguage();
  document.documentElement.dataset.boot = 'done';
  guardControls();
  retryLostPictures();
  onLanguageChange(() => (keepNextScreenState(), currentPage?.redraw()));
  // This also fires when only the fragment changes, as when a host link is pasted into its room's tab.
  addEventListener('popstate', (event) => interceptBack(event) || route());
  route();
}
