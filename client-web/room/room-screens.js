// Shows the lobby, the game or the results, according to the view's phase.

import { loadGame } from '../games/index.js';
import { navigate } from '../net/server.js';
import { reloadIfReachable } from '../net/stale-page.js';
import { h, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { showNotLoaded } from '../page/layout.js';
import { showScreen, toast } from '../page/screen.js';
import { playNotes } from '../page/sound.js';
import { keepScreenOn } from '../page/wake-lock.js';
import { announceChanges } from './announcements.js';
import { ChatState } from './chat-state.js';
import { CommandSender } from './command-sender.js';
import { gameScreen } from './game-screen.js';
import { lobby } from './lobby.js';
import { RoomLink } from './room-link.js';
import { canSaveSeats, forgetSeat } from './saved-seats.js';
import { finishedSolo } from './solo.js';

/**
 * @import { GameKind, Guest, RoomInfo, ServerMessage, View } from 'protocol'
 * @import { Game, GameContext, Screen } from '../games/index.js'
 * @import { Connection, Welcome } from '../net/connection.js'
 */

/**
 * @typedef {object} RoomDetails
 * @property {RoomLink} link
 * @property {Guest} [unrecognised] Set for somebody who waits for the host to recognise them.
 * @property {() => string | undefined} token
 * @property {(draw: (view: View) => void) => void} onView Calls now, and at each view.
 * @property {(read: (message: ServerMessage) => void) => void} onMessage
 * @property {ChatState} chat
 * @property {() => View} view The latest view.
 * @property {() => void} leave
 * @property {CommandSender['confirmAndSend']} confirmAndSend
 *
 * @typedef {GameContext & RoomDetails} RoomContext
 * @typedef {(game: Game, room: RoomContext, view: View) => Screen} ScreenFactory
 *
 * A part is absent while it loads. The results are loaded when a game has ended.
 * @typedef {{ kind: GameKind, game?: Game, hasEnded?: boolean, results?: ScreenFactory }} Loaded
 *
 * How a room is displayed: for a player, or on the big screen.
 * @typedef {object} DisplayMode
 * @property {string} path
 * @property {boolean} watches Joins as a watcher, with no join form.
 * @property {(code: string) => string} shownCode The code to put in the address and the title.
 * @property {Record<'lobby' | 'playing', ScreenFactory>} [screens] If they are not a player's.
 * @property {() => Promise<ScreenFactory>} [loadResults]
 */

const PLAYER_SCREENS = {
  screens: { lobby, playing: gameScreen },
  loadResults: async () => (await import('../extras/results.js')).results,
};

/** Leaves time to see the last verdict, and keeps a late tap off the Rematch button. */
const RESULTS_DELAY_MS = 2200;

const fanfare = () =>
  playNotes([523, 659, 784, 1047].map((hertz, n) => [hertz, n * 0.13, n === 3 ? 0.7 : 0.2]));

export class RoomScreens {
  #link;
  #connection;
  #mode;
  #chat;
  #sender;
  /** @type {{ you: string | null, unrecognised?: Guest }} */
  #identity = { you: null };
  /** @type {Welcome | undefined} */
  #welcome;
  #events = new EventTarget();
  /** @type {View | undefined} */
  #view;
  /** @type {View | undefined} Outlasts a reconnection, so that what was missed is told. */
  #announced;
  /** @type {Loaded | undefined} */
  #loaded;
  /** @type {{ key: string, screen: Screen, lifetime: AbortController } | undefined} */
  #shown;
  #resultsTimer = 0;
  #lifetime = new AbortController();
  #banner = h('div', { id: 'offline', role: 'alert' });

  /**
   * @param {RoomInfo} info
   * @param {Connection} connection
   * @param {DisplayMode} mode
   */
  constructor(info, connection, mode) {
    this.#mode = { ...PLAYER_SCREENS, ...mode };
    this.#chat = new ChatState(connection.send);
    this.#link = new RoomLink(info, () => connection.isOnline, this.#lifetime.signal);
    this.#connection = connection;
    this.#sender = new CommandSender(connection);
    document.body.append(this.#banner);
    keepScreenOn(this.#lifetime.signal);
  }

  close() {
    this.#lifetime.abort();
    this.#cancelResultsTimer();
    this.#unmount();
    this.#banner.remove();
  }

  /** @param {Welcome} welcome */
  onWelcome(welcome) {
    if (welcome.token && !this.#welcome?.token && !canSaveSeats()) this.#warnUnsaved();
    this.#welcome = welcome;
    setContent(this.#banner);
    this.#chat.reconnected();
    // Forget the old view, so that changes missed while offline are not animated.
    this.#view = undefined;
    this.#cancelResultsTimer();
    if (this.#shown?.key.startsWith('playing')) this.#unmount();
    this.#shown?.screen.onMessage?.(welcome);
  }

  #warnUnsaved() {
    toast(t.noStorage);
    const { signal } = this.#lifetime;
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
  }

  showOffline() {
    this.#sender.onDisconnected();
    if (!this.#banner.hasChildNodes())
      setContent(this.#banner, h('p', {}, icon('away'), t.offline));
  }

  /** @param {ServerMessage} message */
  onMessage(message) {
    const { you, unrecognised } = this.#identity;
    if (message.type === 'move_link') this.#sender.answered();
    this.#chat.onMessage(message, you ?? unrecognised?.person ?? null);
    this.#events.dispatchEvent(new CustomEvent('message', { detail: message }));
    this.#shown?.screen.onMessage?.(message);
  }

  redraw() {
    this.#loaded = undefined;
    this.#draw();
  }

  /** @param {View} view */
  update(view) {
    const old = this.#view;
    this.#view = view;
    const unrecognised = view.me
      ? undefined
      : view.waiting.find(({ id }) => id === this.#welcome?.guest);
    this.#identity = { you: view.me?.id ?? null, unrecognised };
    this.#sender.answered();
    if (old?.phase === 'playing' && view.phase === 'finished') {
      this.#resultsTimer = setTimeout(() => this.#showResults(), RESULTS_DELAY_MS);
    } else if (this.#resultsTimer && view.phase !== 'finished') {
      this.#cancelResultsTimer();
      this.#unmount();
    }
    this.#draw();
    this.#events.dispatchEvent(new Event('view'));
    if (this.#announced) announceChanges(this.#announced, view, this.#identity.you);
    this.#announced = view;
  }

  #cancelResultsTimer() {
    clearTimeout(this.#resultsTimer);
    this.#resultsTimer = 0;
  }

  #showResults() {
    this.#cancelResultsTimer();
    this.#draw();
    if (this.#view?.game?.winners.length) fanfare();
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const kind = view.game?.kind ?? view.setup.game;
    if (this.#loaded?.kind !== kind) this.#load(kind);
    const loaded = this.#loaded;
    if (!loaded?.game) return;
    const { game } = loaded;
    // The time is saved first, as the player may leave before the results are drawn.
    finishedSolo(game, view, this.#identity.you)?.saveTime(view);
    if (this.#lifetime.signal.aborted) return;
    if (view.phase === 'finished' && !loaded.hasEnded) this.#loadResults(loaded, game);
    const phase = this.#resultsTimer ? 'playing' : view.phase;
    const makeScreen = phase === 'finished' ? loaded.results : this.#mode.screens[phase];
    if (!makeScreen) return;
    const key = [phase, kind, this.#identity.you, this.#identity.unrecognised?.id].join();
    if (this.#shown?.key === key) return this.#shown.screen.update(view);
    this.#unmount();
    const lifetime = new AbortController();
    const screen = makeScreen(game, this.#context(view, lifetime.signal), view);
    this.#shown = { key, screen, lifetime };
    screen.update(view);
    showScreen(screen.element, this.#mode.shownCode(view.code));
  }

  /** @param {GameKind} kind */
  async #load(kind) {
    this.#unmount();
    /** @type {Loaded} */
    const loading = (this.#loaded = { kind });
    try {
      loading.game = await loadGame(kind);
      this.#sender.reasons = loading.game.illegalMoves?.() ?? {};
      this.#draw();
    } catch {
      await this.#recover();
    }
  }

  /**
   * @param {Loaded} loaded
   * @param {Game} game
   */
  async #loadResults(loaded, game) {
    loaded.hasEnded = true;
    try {
      [loaded.results] = await Promise.all([this.#mode.loadResults(), game.prepareResults?.()]);
    } catch {
      return this.#recover();
    }
    this.#draw();
  }

  async #recover() {
    if (this.#lifetime.signal.aborted || (await reloadIfReachable())) return;
    if (!this.#lifetime.signal.aborted) showNotLoaded();
  }

  /**
   * @param {View} view
   * @param {AbortSignal} closed
   * @returns {RoomContext}
   */
  #context(view, closed) {
    const connection = this.#connection;
    const { send, confirmAndSend } = this.#sender;
    const latest = () => this.#view ?? view;
    /** @type {(type: string, listener: (event: any) => void) => void} */
    const listen = (type, listener) =>
      this.#events.addEventListener(type, listener, { signal: closed });
    const leave = () => {
      const { you } = this.#identity;
      const { phase, players, people } = latest();
      if (!you) return (forgetSeat(view.code), navigate('/'));
      if (phase === 'playing' && players.some(({ id }) => id === you))
        confirmAndSend(t.confirmLeave, { type: 'leave' });
      else if (people.length === 1) send({ type: 'leave' });
      else confirmAndSend(t.confirmLeaveSeat, { type: 'leave' });
    };
    return {
      ...this.#identity,
      link: this.#link,
      chat: this.#chat,
      view: latest,
      token: () => this.#welcome?.token ?? undefined,
      onView: (draw) => (listen('view', () => draw(latest())), draw(latest())),
      onMessage: (read) => listen('message', ({ detail }) => read(detail)),
      send,
      report: (command) => connection.send(command, () => {}),
      confirmAndSend,
      now: () => connection.now(),
      closed,
      leave,
    };
  }

  #unmount() {
    this.#shown?.lifetime.abort();
    this.#shown = undefined;
  }
}
