// Chooses between the home page, a room, the big screen and a replay, by the address.

import { readCode } from './net/code.js';
import { server } from './net/server.js';
import { reloadIfStale } from './net/upgrade.js';
import { showNotLoaded } from './page/frame.js';
import { loadLanguage, onLanguageChange } from './page/language.js';
import { Visit } from './room/visit.js';

/** @typedef {{ redraw(): void, close(): void }} Stay */

/** @type {Stay | undefined} */
let stay;
let moves = 0;

/** A link leads to a room, so every other page is loaded only when it is asked for. */
async function route() {
  stay?.close();
  stay = undefined;
  const move = ++moves;
  const path = location.pathname.slice(server.base.length);
  if (path.startsWith('/r/')) return void (stay = new Visit(readCode(path)));
  const [, section, ...rest] = path.split('/');
  try {
    const page = await (section === 'tv'
      ? import('./watch/tv.js')
      : section === 'replay'
        ? import('./watch/replay.js')
        : import('./home.js'));
    if (move === moves) stay = page.open(rest.join('/'));
  } catch {
    if (!(await reloadIfStale())) showNotLoaded();
  }
}

await loadLanguage();
onLanguageChange(() => stay?.redraw());
// This also fires when only the fragment changes, as when a host link is pasted into its room's tab.
addEventListener('popstate', route);
route();
