// Chooses between the home page and a room, by the address.

import { showHome } from './home.js';
import { readCode } from './net/code.js';
import { server } from './net/server.js';
import { loadLanguage, onLanguageChange } from './page/language.js';
import { Visit } from './room/visit.js';

/** @type {{ redraw(): void, close(): void } | undefined} */
let place;

function route() {
  place?.close();
  const path = location.pathname.slice(server.base.length);
  place = path.startsWith('/r/') ? new Visit(readCode(path)) : showHome();
}

await loadLanguage();
onLanguageChange(() => place?.redraw());
addEventListener('popstate', route);
route();
