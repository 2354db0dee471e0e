// Inside a room: shows the lobby, the game or the results, whichever the view calls for.

import { GAMES, loadGame } from '../games/index.js';
import { go } from '../net/server.js';
import { reloadIfStale } from '../net/upgrade.js';
import { stayAwake } from '../page/awake.js';
import { button, fill, h } from '../page/dom.js';
import { showNotice } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { show, speak, toast } from '../page/screen.js';
import { lobby } from './lobby.js';
import { can, named } from './people.js';
import { results } from './results.js';
import { forgetSeat } from './seat.js';
import { table } from './table.js';

/**
 * @import { GameKind, RoomInfo, ServerMessage, View } from 'protocol'
 * @import { Game, Screen, Stage } from '../games/index.js'
 * @import { Connection, Welcome } from '../net/connection.js'
 */

/** @typedef {Stage & { info: RoomInfo, guest: string | null, leave: () => void }} Place */

/** The last verdict is seen like any other, and a late tap lands on no Rematch button. */
const LAST_VERDICT_MS = 2200;

export class Room {
  #info;
  #connection;
  /** @type {{ you: string | null, guest: string | null }} */
  #who = { you: null, guest: null };
  /** @type {View | undefined} */
  #view;
  /** @type {{ kind: GameKind, game?: Game | null } | undefined} `game` is absent while it loads. */
  #loaded;
  /** @type {{ key: string, screen: Screen, life: AbortController } | undefined} */
  #shown;
  #lingering = 0;
  #life = new AbortController();
  #banner = h('div', { id: 'offline', role: 'alert' });

  /**
   * @param {RoomInfo} info
   * @param {Connection} connection
   */
  constructor(info, connection) {
    this.#info = info;
    this.#connection = connection;
    document.body.append(this.#banner);
    stayAwake(this.#life.signal);
  }

  close() {
    this.#life.abort();
    this.#takeDown();
    this.#banner.remove();
  }

  /** @param {Welcome} welcome */
  welcome({ you = null, guest = null }) {
    if (this.#who.guest && you) toast(t.seated);
    this.#who = { you, guest };
    fill(this.#banner);
    // What happened meanwhile is shown as it stands, not played as news.
    this.#view = undefined;
    if (this.#shown?.key.startsWith('playing')) this.#takeDown();
  }

  offline() {
    if (!this.#banner.hasChildNodes()) fill(this.#banner, h('p', {}, icon('away'), t.offline));
  }

  /** @param {ServerMessage} message */
  hear(message) {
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
      this.#lingering = setTimeout(() => (this.#takeDown(), this.#draw()), LAST_VERDICT_MS);
    } else if (this.#lingering && view.phase !== 'finished') {
      this.#takeDown();
    }
    this.#draw();
    if (old) this.#announce(old, view);
  }

  #draw() {
    const view = this.#view;
    if (!view || this.#life.signal.aborted) return;
    const kind = view.game?.kind ?? view.setup.game;
    if (this.#loaded?.kind !== kind) this.#load(kind);
    const game = this.#loaded?.game;
    if (game === undefined) return;
    const phase = this.#lingering ? 'playing' : view.phase;
    const key = [phase, kind, this.#who.you, this.#who.guest].join();
    if (this.#shown?.key === key) return this.#shown.screen.update(view);
    this.#takeDown();
    if (!game) return this.#showUnknownGame(view);
    const life = new AbortController();
    const screen = { lobby, playing: table, finished: results }[phase](
      game,
      this.#place(life.signal),
      view,
    );
    this.#shown = { key, screen, life };
    screen.update(view);
    show(screen.element, view.code);
  }

  /** @param {GameKind} kind */
  async #load(kind) {
    this.#takeDown();
    const loading = (this.#loaded = /** @type {{ kind: GameKind, game?: Game | null }} */ ({
      kind,
    }));
    try {
      loading.game = await loadGame(kind);
      this.#draw();
    } catch {
      // A browser never retries a module that failed, so only a reload helps.
      if ((await reloadIfStale()) || this.#life.signal.aborted) return;
      const { notLoaded } = t.notices;
      showNotice(
        notLoaded,
        button('primary', () => location.reload(), notLoaded.action),
      );
    }
  }

  /** @param {View} view */
  #showUnknownGame(view) {
    const choices = GAMES.map(({ kind, title }) =>
      button(
        'primary',
        () => this.#connection.send({ type: 'configure', game: kind }),
        t.switchTo(title),
      ),
    );
    showNotice(t.notices.unknownGame, ...(can(view, 'configure') ? choices : []));
  }

  /**
   * @param {AbortSignal} closed
   * @returns {Place}
   */
  #place(closed) {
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
      send: connection.send,
      now: () => connection.now(),
      closed,
      leave,
    };
  }

  #takeDown() {
    clearTimeout(this.#lingering);
    this.#lingering = 0;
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
    if (arrived) speak(t.arrived(named(arrived)));
  }
}
