// Inside a room: shows the lobby, the game or the results, whichever the view calls for.

import { loadGame } from '../games/index.js';
import { go } from '../net/server.js';
import { reloadIfStale } from '../net/upgrade.js';
import { stayAwake } from '../page/awake.js';
import { fill, h } from '../page/dom.js';
import { showNotLoaded } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { show, speak, toast } from '../page/screen.js';
import { play } from '../page/sound.js';
import { forgetSeat } from './kept-seat.js';
import { lobby } from './lobby.js';
import { named, playerOf } from './people.js';
import { results } from './results.js';
import { finishedSolo } from './solo.js';
import { table } from './table.js';
import { Talk } from './talk.js';

/**
 * @import { GameKind, Phase, RoomInfo, ServerMessage, View } from 'protocol'
 * @import { Game, Screen, Stage } from '../games/index.js'
 * @import { Connection, Welcome } from '../net/connection.js'
 */

/**
 * @typedef {object} Company
 * @property {RoomInfo} info
 * @property {string | null} guest
 * @property {Talk} talk
 * @property {() => View} view The latest.
 * @property {() => void} leave
 *
 * @typedef {Stage & Company} Place
 * @typedef {(game: Game, place: Place, view: View) => Screen} Layout
 *
 * Where a room is seen from: a seat at the table, or the big screen.
 * @typedef {object} Vantage
 * @property {string} path
 * @property {boolean} watches Goes straight in, with no seat.
 * @property {(code: string) => string} shownCode For the address and the title.
 * @property {Record<Phase, Layout>} screens
 */

/** @type {Vantage} */
export const AT_THE_TABLE = {
  path: '/r/',
  watches: false,
  shownCode: (code) => code,
  screens: { lobby, playing: table, finished: results },
};

/** The last verdict is seen like any other, and a late tap lands on no Rematch button. */
const LAST_VERDICT_MS = 2200;

const fanfare = () =>
  play([523, 659, 784, 1047].map((hertz, n) => [hertz, n * 0.13, n === 3 ? 0.7 : 0.2]));

export class Room {
  #info;
  #connection;
  #vantage;
  #talk;
  /** @type {{ you: string | null, guest: string | null }} */
  #who = { you: null, guest: null };
  /** @type {View | undefined} */
  #view;
  /** @type {{ kind: GameKind, game?: Game } | undefined} `game` is absent while it loads. */
  #loaded;
  /** @type {{ key: string, screen: Screen, life: AbortController } | undefined} */
  #shown;
  #lingering = 0;
  #life = new AbortController();
  #banner = h('div', { id: 'offline', role: 'alert' });

  /**
   * @param {RoomInfo} info
   * @param {Connection} connection
   * @param {Vantage} vantage
   */
  constructor(info, connection, vantage) {
    this.#vantage = vantage;
    this.#talk = new Talk(connection.send);
    this.#info = info;
    this.#connection = connection;
    document.body.append(this.#banner);
    stayAwake(this.#life.signal);
  }

  close() {
    this.#life.abort();
    this.#stopLingering();
    this.#takeDown();
    this.#banner.remove();
  }

  /** @param {Welcome} welcome */
  welcome({ you = null, guest = null }) {
    if (this.#who.guest && you) toast(t.seated);
    this.#who = { you, guest };
    fill(this.#banner);
    this.#talk.reconnected();
    // What happened meanwhile is shown as it stands, not played as news.
    this.#view = undefined;
    this.#stopLingering();
    if (this.#shown?.key.startsWith('playing')) this.#takeDown();
  }

  offline() {
    if (!this.#banner.hasChildNodes()) fill(this.#banner, h('p', {}, icon('away'), t.offline));
  }

  /** @param {ServerMessage} message */
  hear(message) {
    this.#talk.hear(message, this.#who.you);
    this.#shown?.screen.hear?.(message);
  }

  redraw() {
    this.#loaded = undefined;
    this.#draw();
  }

  /** @param {View} view */
  update(view) {
    const old = this.#view;
    this.#view = view;
    if (old?.phase === 'playing' && view.phase === 'finished') {
      this.#lingering = setTimeout(() => this.#showResults(), LAST_VERDICT_MS);
    } else if (this.#lingering && view.phase !== 'finished') {
      this.#stopLingering();
      this.#takeDown();
    }
    this.#draw();
    if (old) this.#announce(old, view);
  }

  #stopLingering() {
    clearTimeout(this.#lingering);
    this.#lingering = 0;
  }

  #showResults() {
    this.#stopLingering();
    this.#draw();
    if (this.#view?.game?.winners.length) fanfare();
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const kind = view.game?.kind ?? view.setup.game;
    if (this.#loaded?.kind !== kind) this.#load(kind);
    const game = this.#loaded?.game;
    if (!game) return;
    // The time is saved first, as the player may leave before the results are drawn.
    finishedSolo(game, view, this.#who.you)?.saveTime(view);
    if (this.#life.signal.aborted) return;
    const phase = this.#lingering ? 'playing' : view.phase;
    const key = [phase, kind, this.#who.you, this.#who.guest].join();
    if (this.#shown?.key === key) return this.#shown.screen.update(view);
    this.#takeDown();
    const life = new AbortController();
    const screen = this.#vantage.screens[phase](game, this.#place(view, life.signal), view);
    this.#shown = { key, screen, life };
    screen.update(view);
    show(screen.element, this.#vantage.shownCode(view.code));
  }

  /** @param {GameKind} kind */
  async #load(kind) {
    this.#takeDown();
    /** @type {{ kind: GameKind, game?: Game }} */
    const loading = (this.#loaded = { kind });
    try {
      loading.game = await loadGame(kind);
      this.#draw();
    } catch {
      if (!(await reloadIfStale()) && !this.#life.signal.aborted) showNotLoaded();
    }
  }

  /**
   * @param {View} view
   * @param {AbortSignal} closed
   * @returns {Place}
   */
  #place(view, closed) {
    const connection = this.#connection;
    const leave = () => {
      if (this.#who.you && connection.send({ type: 'leave' })) return;
      // Offline, the seat stays taken, so the way back to it is kept.
      if (!this.#who.you) forgetSeat(this.#info.code);
      go('/');
    };
    return {
      ...this.#who,
      info: this.#info,
      talk: this.#talk,
      view: () => this.#view ?? view,
      send: connection.send,
      now: () => connection.now(),
      closed,
      leave,
    };
  }

  #takeDown() {
    this.#shown?.life.abort();
    this.#shown = undefined;
  }

  /**
   * @param {View} old
   * @param {View} view
   */
  #announce(old, view) {
    if (view.host !== old.host && view.host && view.host === this.#who.you) toast(t.nowHost);
    const arrived = view.players.find(({ id }) => !old.players.some((known) => known.id === id));
    const relieved = view.players.find(
      ({ id, stand_in }) => stand_in && !playerOf(old, id).stand_in,
    );
    if (relieved) toast(t.seats.relieved(named(relieved)));
    if (arrived) speak(t.arrived(named(arrived)));
  }
}
