// The home page: enter a code, or open a room for a game.

import { GAMES, loadGame } from './games/index.js';
import { createRoom, go } from './net/server.js';
import { reloadIfStale } from './net/upgrade.js';
import { codeForm } from './page/code-form.js';
import { button, fill, h } from './page/dom.js';
import { frame, office } from './page/frame.js';
import { explain, t } from './page/language.js';
import { device } from './page/memory.js';
import { show } from './page/screen.js';
import { planSolo } from './room/seat.js';

/** @import { GameKind } from 'protocol' */

export function showHome() {
  const redraw = () => {
    const heading = h('div', 'hero', office(), h('h1', {}, t.tagline), h('p', {}, t.promise));
    const join = h('section', 'sheet join', codeForm());
    show(frame('home', heading, join, GAMES.map(caseFile)));
  };
  redraw();
  return { redraw, close() {} };
}

/** @param {{ kind: GameKind, title: string }} game */
function caseFile({ kind, title }) {
  const cover = h('div', 'cover');
  const error = h('p', { class: 'error', role: 'alert' });
  const key = h('input', { autocomplete: 'off', autocapitalize: 'none', spellcheck: 'false' });
  const keyField = h('label', { hidden: true }, t.createKey, key);
  let opening = false;

  /** @param {boolean} solo */
  async function open(solo) {
    if (opening) return;
    opening = true;
    const answer = await createRoom({ game: kind, key: key.value || device.get('key') });
    opening = false;
    if ('failure' in answer) {
      fill(error, explain(answer.failure));
      if (answer.failure === 'bad_key') keyField.hidden = false;
      return key.focus();
    }
    if (key.value) device.set('key', key.value);
    if (solo) planSolo(answer.room.code, device.get('name') ?? t.defaultName);
    go(`/r/${answer.room.code}`);
  }

  loadGame(kind).then((game) => fill(cover, game?.cover()), reloadIfStale);
  const friends = button('primary', () => open(false), t.withFriends);
  const bots = button('plain', () => open(true), t.againstBots);
  const actions = h('div', 'actions', friends, bots);
  return h('section', 'folder', h('h2', 'tab', title), cover, keyField, actions, error);
}
