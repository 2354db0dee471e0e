// A stay at a room's address: finding the room, getting in, and every way in which that can end.

import { loadGame } from '../games/index.js';
import { Connection } from '../net/connection.js';
import { findRoom, go, server } from '../net/server.js';
import { reloadIfStale, reloadOnce } from '../net/upgrade.js';
import { codeForm } from '../page/code-form.js';
import { button } from '../page/dom.js';
import { showNotice } from '../page/frame.js';
import { explain, t } from '../page/language.js';
import { device } from '../page/memory.js';
import { toast } from '../page/screen.js';
import { showDoor } from './door.js';
import { forgetSeat, keepSeat, ownSeat } from './kept-seat.js';
import { AT_THE_TABLE, Room } from './room.js';

/**
 * @import { Command, RoomInfo } from 'protocol'
 * @import { Ending, Entry, Welcome } from '../net/connection.js'
 * @import { Plan, Seat } from './kept-seat.js'
 */

const LOOK_AGAIN_MS = 3000;
/** @type {Record<string, 'tooManyTries' | 'busy' | undefined>} */
const WAITS = { rate_limited: 'tooManyTries', busy: 'busy' };
/** @type {Seat} */
const WATCHER = { watch: true };
/** @type {Command} */
const ADD_BOT = { type: 'add_bot', level: 'easy' };
/** @type {Record<Plan, Command[]>} */
const PLANS = {
  bots: [ADD_BOT, ADD_BOT, { type: 'start' }],
  lesson: [ADD_BOT, ADD_BOT],
  clock: [{ type: 'lock', locked: true }, { type: 'start' }],
};

export class Visit {
  /** Draws the present screen again, as after a change of language. */
  redraw = () => {};
  /** @type {Connection | undefined} */
  #connection;
  /** @type {Room | undefined} */
  #room;
  #closed = false;
  #vantage;

  /** @param {string | null} code */
  constructor(code, vantage = AT_THE_TABLE) {
    this.#vantage = vantage;
    if (code) this.#find(code);
    else this.#present(() => showNotice(t.notices.malformed, codeForm(vantage.path)));
  }

  close() {
    this.#closed = true;
    this.#stepOut();
  }

  #stepOut() {
    this.#connection?.close();
    this.#room?.close();
    this.#connection = this.#room = undefined;
  }

  /** @param {() => void} draw */
  #present(draw) {
    this.redraw = draw;
    draw();
  }

  /**
   * @param {string} code
   * @param {string} [shown] The failure that is already on screen.
   */
  async #find(code, shown) {
    if (this.#closed) return;
    const { path, shownCode, watches } = this.#vantage;
    history.replaceState({ code }, '', server.base + path + shownCode(code));
    const answer = await findRoom(code);
    if (this.#closed) return;
    if ('room' in answer) {
      // Fetched while the name is typed. If this fails, it is the room that says so.
      loadGame(answer.room.game).catch(() => {});
      const seat = watches ? WATCHER : ownSeat(code);
      return seat ? this.#enter(answer.room, seat) : this.#knock(answer.room);
    }
    const { failure } = answer;
    if (failure === 'no_such_room' || failure === 'room_damaged')
      return this.#missing(code, failure);
    const notice = WAITS[failure] ?? 'unreachable';
    if (failure !== shown) this.#present(() => showNotice(t.notices[notice]));
    setTimeout(() => this.#find(code, failure), LOOK_AGAIN_MS);
  }

  /**
   * @param {string} code
   * @param {'no_such_room' | 'room_damaged'} why
   */
  #missing(code, why) {
    this.#present(() => showNotice(t.notices[why](code), codeForm(this.#vantage.path)));
  }

  /**
   * @param {RoomInfo} info
   * @param {{ code: string, name: string }} [refused]
   */
  #knock(info, refused) {
    this.#present(() => showDoor(info, (seat) => this.#enter(info, seat), refused));
  }

  /**
   * @param {RoomInfo} info
   * @param {Seat} seat
   */
  #enter(info, seat) {
    // A second tap on Join must not take a second seat.
    if (this.#connection) return;
    if (!this.#vantage.watches) keepSeat(info.code, seat);
    let dropped = false;
    const connection = new Connection(info.code, entryFor(seat), {
      welcomed: (welcome) => {
        if (dropped) reloadIfStale();
        seat = settle(info.code, seat, welcome, connection);
        this.#room ??= new Room(info, connection, this.#vantage);
        this.#room.welcome(welcome);
        this.redraw = () => this.#room?.redraw();
      },
      viewed: (view) => this.#room?.update(view),
      heard: (message) => this.#room?.hear(message),
      refused: (code) => toast(explain(code)),
      dropped: () => {
        if (this.#room) this.#room.offline();
        else if (!dropped) this.#present(() => showNotice(t.notices.noSocket));
        dropped = true;
      },
      ended: (why) => this.#ended(info, seat, why),
    });
    this.#connection = connection;
  }

  /**
   * @param {RoomInfo} info
   * @param {Seat} seat
   * @param {Ending} why
   */
  #ended(info, seat, why) {
    this.#stepOut();
    /**
     * @param {'replaced' | 'removed' | 'full' | 'outdated'} notice
     * @param {() => void} act
     */
    const offer = (notice, act) =>
      this.#present(() =>
        showNotice(t.notices[notice], button('primary', act, t.notices[notice].action)),
      );
    if (why === 'replaced') return offer('replaced', () => this.#enter(info, seat));
    if (why === 'unsupported_protocol')
      return reloadOnce() || offer('outdated', () => location.reload());
    if (!this.#vantage.watches) forgetSeat(info.code);
    switch (why) {
      case 'left':
        return go('/');
      case 'removed':
        return offer('removed', () => this.#knock(info));
      case 'room_full':
      case 'game_running':
        return offer('full', () => this.#enter(info, WATCHER));
      case 'no_such_room':
      case 'room_damaged':
        return this.#missing(info.code, why);
      default:
        return this.#knock(info, { code: why, name: 'name' in seat ? seat.name : '' });
    }
  }
}

/**
 * @param {Seat} seat
 * @returns {Entry}
 */
function entryFor(seat) {
  if ('watch' in seat) return seat;
  return seat.token ? { token: seat.token } : { name: seat.name, key: seat.key, wait: true };
}

/**
 * Remembers the seat that a welcome gives, and the first time carries out its plan.
 * @param {string} code
 * @param {Seat} seat
 * @param {Welcome} welcome
 * @param {Connection} connection
 * @returns {Seat}
 */
function settle(code, seat, { token, you, view }, connection) {
  if ('watch' in seat || !token) return seat;
  const name = view.players.find((player) => player.id === you)?.name ?? seat.name;
  if (!seat.token) {
    if (seat.plan) PLANS[seat.plan].forEach((command) => connection.send(command));
    else device.set('name', name);
  }
  const taken = { ...seat, name, token };
  keepSeat(code, taken);
  return taken;
}
