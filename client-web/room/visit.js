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
import { dropHostKey, hostKey, keepHostKey } from './host-link.js';
import { forgetSeat, keepSeat, ownSeat, watcherKey } from './kept-seat.js';
import { AT_THE_TABLE, Room } from './room.js';

/**
 * @import { Command, RoomInfo, View } from 'protocol'
 * @import { Ending, Entry, Welcome } from '../net/connection.js'
 * @import { Plan, Seat } from './kept-seat.js'
 */

const LOOK_AGAIN_MS = 3000;
/** @type {Record<string, 'tooManyTries' | 'busy' | undefined>} */
const WAITS = { rate_limited: 'tooManyTries', busy: 'busy' };
/** @type {Seat} */
const WATCHER = { watch: true };
/** The seat is gone for good. */
const SEAT_LOST = ['left', 'removed', 'bad_token'];
/** Somebody who has no seat yet must ask again, by hand. */
const ENTRY_REFUSED = ['bad_name', 'name_taken', 'room_locked'];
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
    if (code && !vantage.watches) keepHostKey(code);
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
      loadGame(answer.room.game).catch(reloadIfStale);
      if (watches) return this.#enter(answer.room, WATCHER);
      const seat = ownSeat(code);
      // A host needs a seat, so a watcher who opens a host link is asked for a name.
      const known = seat && !('watch' in seat && hostKey(code));
      return known ? this.#enter(answer.room, seat) : this.#knock(answer.room);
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
   * @param {{ code: string, name?: string }} [refused]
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
    const connection = new Connection(info.code, entryFor(info.code, seat), {
      welcomed: (welcome) => {
        if (dropped) reloadIfStale();
        if (welcome.you && hostKey(info.code)) {
          dropHostKey(info.code);
          if (welcome.view.host === welcome.you) toast(t.nowHost);
        }
        seat = settle(info.code, seat, welcome, connection);
        this.#room ??= new Room(info, connection, this.#vantage);
        this.#room.welcome(welcome);
        this.redraw = () => this.#room?.redraw();
      },
      viewed: (view) => {
        seat = noteCompany(info.code, seat, view);
        this.#room?.update(view);
      },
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
    const { watches } = this.#vantage;
    const seated = 'token' in seat;
    // Any other failure may pass, even a room that is not found: a backup can bring it back.
    const lost = SEAT_LOST.includes(why) || (!seated && ENTRY_REFUSED.includes(why));
    if (lost && !watches) forgetSeat(info.code);
    /**
     * @param {'replaced' | 'removed' | 'sentOut' | 'screenSentOut' | 'screenLocked'
     *   | 'screenRefused' | 'full' | 'crowded' | 'outdated'} notice
     * @param {() => void} act
     */
    const offer = (notice, act) =>
      this.#present(() =>
        showNotice(t.notices[notice], button('primary', act, t.notices[notice].action)),
      );
    const again = () => this.#enter(info, seat);
    const askName = () =>
      this.#knock(info, { code: why, name: 'name' in seat ? seat.name : undefined });
    switch (why) {
      case 'replaced':
        return offer('replaced', again);
      case 'unsupported_protocol':
        return reloadOnce() || offer('outdated', () => location.reload());
      case 'left':
        return go('/');
      case 'removed':
        if (watches) return offer('screenSentOut', again);
        return offer(seated ? 'removed' : 'sentOut', () => this.#knock(info));
      case 'bad_host_key':
        dropHostKey(info.code);
        toast(t.hostLink.used);
        return again();
      case 'room_full':
      case 'game_running':
        if ('watch' in seat) return offer('crowded', again);
        return hostKey(info.code) ? askName() : offer('full', () => this.#enter(info, WATCHER));
      case 'no_such_room':
      case 'room_damaged':
        return this.#missing(info.code, why);
      default:
        if (!watches) return askName();
        return offer(why === 'room_locked' ? 'screenLocked' : 'screenRefused', again);
    }
  }
}

/**
 * @param {string} code
 * @param {Seat} seat
 * @returns {Entry}
 */
function entryFor(code, seat) {
  if ('watch' in seat) return { watch: true, key: watcherKey() };
  const { name, key, token } = seat;
  const host_key = hostKey(code);
  return token ? { token, host_key } : { name, key, wait: !host_key, host_key };
}

/**
 * Remembers that a seat is in a room with other people, which makes it one to keep.
 * @param {string} code
 * @param {Seat} seat
 * @param {View} view
 * @returns {Seat}
 */
function noteCompany(code, seat, { players, departed }) {
  if ('watch' in seat || !seat.token || !seat.alone) return seat;
  if ([...players, ...departed].filter(({ bot }) => !bot).length < 2) return seat;
  const shared = { ...seat, alone: false };
  keepSeat(code, shared);
  return shared;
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
