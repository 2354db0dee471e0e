// The home page: enter a code, or open a room for a game.

import { GAMES, KINDS, loadGame } from './games/index.js';
import { createRoom, navigate, server } from './net/server.js';
import { reloadIfStale } from './net/stale-page.js';
import { loadAssets } from './page/assets.js';
import { codeForm } from './page/code-form.js';
import { button, h, setContent } from './page/dom.js';
import { icon } from './page/icons.js';
import { errorText, t } from './page/language.js';
import { officePicture, pageLayout } from './page/layout.js';
import { showScreen, showWaiting } from './page/screen.js';
import { deviceStore } from './page/storage.js';
import { loadExtras } from './room/on-demand.js';
import { deviceSeats, planSolo } from './room/saved-seats.js';

/**
 * @typedef {object} HomeState
 * @property {boolean} closed
 * @property {boolean} opening
 * @property {Set<string>} keyAsked
 * @property {Record<string, Record<string, unknown>>} variants The settings chosen for each game.
 */

await loadAssets(import.meta.url, 'home.css');

export function open() {
  /** @type {HomeState} */
  const state = { closed: false, opening: false, keyAsked: new Set(), variants: {} };
  const redraw = () => {
    const heading = h(
      'div',
      'hero',
      officePicture(),
      h('h1', {}, t.tagline),
      h('p', {}, t.subtitle),
    );
    const join = h('section', 'sheet join', codeForm());
    const tv = h('a', { class: 'nav-link', href: `${server.base}/tv` }, icon('tv'), t.bigScreen);
    const [rooms, times] = [h('div', 'on-demand'), h('div', 'on-demand')];
    showSaved(rooms, times);
    showScreen(
      pageLayout(
        'home',
        heading,
        join,
        rooms,
        KINDS.map((kind) => gameCard(kind, state)),
        times,
        tv,
      ),
    );
  };
  redraw();
  return { redraw, close: () => void (state.closed = true) };
}

/**
 * @param {HTMLElement} rooms
 * @param {HTMLElement} times
 */
async function showSaved(rooms, times) {
  const played = KINDS.filter((kind) =>
    [`played.${kind}`, ...(GAMES[kind].savedKeys ?? [])].some(deviceStore.get),
  );
  const extras = (deviceSeats().length > 0 || played.length > 0) && (await loadExtras());
  if (!extras) return;
  setContent(rooms, extras.savedRooms());
  const lists = played.map((kind) => GAMES[kind].savedLists?.().catch(() => []) ?? []);
  setContent(times, ...(await Promise.all(lists)));
}

/**
 * @param {import('protocol').GameKind} kind
 * @param {HomeState} state
 */
function gameCard(kind, state) {
  const { title, soloSettings, needsLesson } = GAMES[kind];
  const [preview, variants] = [h('div', 'preview'), h('div', 'on-demand')];
  const chosen = (state.variants[kind] ??= {});
  const error = h('p', { class: 'error', role: 'alert' });
  const key = h('input', {
    id: `key-${kind}`,
    autocomplete: 'off',
    autocapitalize: 'none',
    spellcheck: 'false',
  });
  const keyField = h('label', { hidden: !state.keyAsked.has(kind) }, t.createKey, key);
  const progress = h('p', { class: 'opening', role: 'status' });
  let tryAgain = () => openRoom();
  key.onkeydown = (event) => void (event.key === 'Enter' && tryAgain());

  /** @param {boolean} opening */
  function showOpening(opening) {
    state.opening = opening;
    setContent(progress, opening && t.opening);
    showWaiting(opening);
  }

  /** @param {import('./room/saved-seats.js').SoloPlan} [plan] */
  async function openRoom(plan) {
    if (state.opening || state.closed) return;
    showOpening(true);
    tryAgain = () => openRoom(plan);
    const settings = { ...(plan === 'clock' ? soloSettings : GAMES[kind].proposed), ...chosen };
    const [typed, saved] = [key.value, deviceStore.get('key')];
    const answer = await createRoom({ game: kind, settings, key: typed || saved });
    // The player may have gone into another room meanwhile.
    if (state.closed) return;
    showOpening(false);
    if ('failure' in answer) {
      const badKey = answer.failure === 'bad_key';
      const wrongKey = badKey && (typed ? t.wrongKey : saved && t.staleKey);
      setContent(error, wrongKey || errorText(answer.failure));
      if (badKey) state.keyAsked.add(kind);
      keyField.hidden = !state.keyAsked.has(kind);
      return key.focus();
    }
    if (typed) deviceStore.set('key', typed);
    if (plan) planSolo(answer.room.code, deviceStore.get('name') ?? t.defaultName, plan);
    navigate(`/r/${answer.room.code}`);
  }

  loadGame(kind).then((game) => {
    setContent(preview, game.preview());
    setContent(variants, game.variants?.(chosen));
  }, reloadIfStale);
  const friends = button('primary', () => openRoom(), t.withFriends);
  const isReady = () => !needsLesson || deviceStore.get(`played.${kind}`) !== null;
  const bots = button('plain', () => openRoom(isReady() ? 'bots' : 'lesson'), t.againstBots);
  const clock = soloSettings && button('plain', () => openRoom('clock'), t.againstClock);
  const actions = h('div', 'actions', friends, bots, clock);
  return h(
    'section',
    'folder',
    h('h2', 'tab', title),
    preview,
    variants,
    keyField,
    actions,
    progress,
    error,
  );
}
