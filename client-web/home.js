// The home page: enter a code, or open a room for a game.

import { GAMES, KINDS, loadGame } from './games/index.js';
import { createRoom, go, server } from './net/server.js';
import { reloadIfStale } from './net/upgrade.js';
import { codeForm } from './page/code-form.js';
import { button, fill, h } from './page/dom.js';
import { frame, office } from './page/frame.js';
import { icon } from './page/icons.js';
import { explain, t } from './page/language.js';
import { device } from './page/memory.js';
import { show } from './page/screen.js';
import { planSolo } from './room/kept-seat.js';

export function open() {
  const redraw = () => {
    const heading = h('div', 'hero', office(), h('h1', {}, t.tagline), h('p', {}, t.promise));
    const join = h('section', 'sheet join', codeForm());
    const tv = h('a', { class: 'way', href: `${server.base}/tv` }, icon('tv'), t.bigScreen);
    show(frame('home', heading, join, KINDS.map(caseFile), tv));
  };
  redraw();
  return { redraw, close() {} };
}

/** @param {import('protocol').GameKind} kind */
function caseFile(kind) {
  const { title, soloSettings, needsLesson } = GAMES[kind];
  const cover = h('div', 'cover');
  const error = h('p', { class: 'error', role: 'alert' });
  const key = h('input', { autocomplete: 'off', autocapitalize: 'none', spellcheck: 'false' });
  const keyField = h('label', { hidden: true }, t.createKey, key);
  let opening = false;
  let tryAgain = () => {};
  key.onkeydown = (event) => void (event.key === 'Enter' && tryAgain());

  /** @param {import('./room/kept-seat.js').Plan} [plan] */
  async function openRoom(plan) {
    if (opening) return;
    opening = true;
    tryAgain = () => openRoom(plan);
    const settings = plan === 'clock' ? soloSettings : undefined;
    const [typed, kept] = [key.value, device.get('key')];
    const answer = await createRoom({ game: kind, settings, key: typed || kept });
    opening = false;
    if ('failure' in answer) {
      const badKey = answer.failure === 'bad_key';
      const wrongKey = badKey && (typed ? t.wrongKey : kept && t.staleKey);
      fill(error, wrongKey || explain(answer.failure));
      if (badKey) keyField.hidden = false;
      return key.focus();
    }
    if (typed) device.set('key', typed);
    if (plan) planSolo(answer.room.code, device.get('name') ?? t.defaultName, plan);
    go(`/r/${answer.room.code}`);
  }

  loadGame(kind).then((game) => fill(cover, game.cover()), reloadIfStale);
  const friends = button('primary', () => openRoom(), t.withFriends);
  const isReady = () => !needsLesson || device.get(`played.${kind}`) !== null;
  const bots = button('plain', () => openRoom(isReady() ? 'bots' : 'lesson'), t.againstBots);
  const clock = soloSettings && button('plain', () => openRoom('clock'), t.againstClock);
  const actions = h('div', 'actions', friends, bots, clock);
  return h('section', 'folder', h('h2', 'tab', title), cover, keyField, actions, error);
}
