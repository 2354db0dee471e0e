// Finds a room, joins it, and handles each way in which the connection can end.

import { loadGame } from '../games/index.js';
import { Connection } from '../net/connection.js';
import { findRoom, navigate, server } from '../net/server.js';
import { reloadIfStale, reloadOnce } from '../net/stale-page.js';
import { codeForm } from '../page/code-form.js';
import { button } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { showNotice } from '../page/layout.js';
import { showWaiting, toast } from '../page/screen.js';
import { deviceStore } from '../page/storage.js';
import { forgetHostKey, hostKey, saveHostKey } from './host-link.js';
import { showJoinForm } from './join-form.js';
import { PLAYER_MODE, RoomScreens } from './room-screens.js';
import { forgetSeat, saveSeat, tabSeat, watcherKey } from './saved-seats.js';

/**
 * @import { Command, RoomInfo, View } from 'protocol'
 * @import { CloseReason, JoinRequest, Welcome } from '../net/connection.js'
 * @import { Seat, SoloPlan } from './saved-seats.js'
 */

const RETRY_MS = 3000;
/** @type {Record<string, 'tooManyTries' | 'busy' | undefined>} */
const RETRY_NOTICES = { rate_limited: 'tooManyTries', busy: 'busy' };
/** @type {Seat} */
const WATCHER = { watch: true };
/** After these, the saved seat is useless. */
const SEAT_LOST = ['left', 'removed', 'bad_token'];
/** After these, somebody with no seat must fill in the join form again. */
const JOIN_REFUSED = ['bad_name', 'name_taken', 'room_locked'];
/** @type {Command} */
const ADD_BOT = { type: 'add_bot', level: 'easy' };
/** @type {Record<SoloPlan, Command[]>} */
const PLANS = {
  bots: [ADD_BOT, ADD_BOT, { type: 'start' }],
  lesson: [ADD_BOT, ADD_BOT],
  clock: [{ type: 'lock', locked: true }, { type: 'start' }],
};

export class RoomClient {
  /** Draws the current screen again, as after a change of language. */
  redraw = () => {};
  /** @type {Connection | undefined} */
  #connection;
  /** @type {RoomScreens | undefined} */
  #screens;
  #closed = false;
  #mode;

  /** @param {string | null} code */
  constructor(code, mode = PLAYER_MODE) {
    this.#mode = mode;
    if (code && !mode.watches) saveHostKey(code);
    if (code) this.#find(code);
    else this.#show(() => showNotice(t.notices.malformed, codeForm(mode.path)));
  }

  close() {
    this.#closed = true;
    this.#disconnect();
  }

  #disconnect() {
    this.#connection?.close();
    this.#screens?.close();
    this.#connection = this.#screens = undefined;
  }

  /** @param {() => void} draw */
  #show(draw) {
    this.redraw = draw;
    draw();
  }

  /**
   * @param {string} code
   * @param {string} [shown] The failure that is already on screen.
   */
  async #find(code, shown) {
    if (this.#closed) return;
    const { path, shownCode, watches } = this.#mode;
    history.replaceState({ code }, '', server.base + path + shownCode(code));
    const answer = await findRoom(code);
    if (this.#closed) return;
    if ('room' in answer) {
      // Preload the game while the player types a name.
      loadGame(answer.room.game).catch(reloadIfStale);
      if (watches) return this.#join(answer.room, WATCHER);
      const seat = tabSeat(code);
      // A host needs a seat, so a watcher who opens a host link is asked for a name.
      const known = seat && !('watch' in seat && hostKey(code));
      return known ? this.#join(answer.room, seat) : this.#showJoinForm(answer.room);
    }
    const { failure } = answer;
    if (failure === 'no_such_room' || failure === 'room_damaged')
      return this.#showMissing(code, failure);
    const notice = RETRY_NOTICES[failure] ?? 'unreachable';
    if (failure !== shown) this.#show(() => showNotice(t.notices[notice]));
    setTimeout(() => this.#find(code, failure), RETRY_MS);
  }

  /**
   * @param {string} code
   * @param {'no_such_room' | 'room_damaged'} why
   */
  #showMissing(code, why) {
    this.#show(() => showNotice(t.notices[why](code), codeForm(this.#mode.path)));
  }

  /**
   * @param {RoomInfo} info
   * @param {{ code: string, name?: string }} [refused]
   */
  #showJoinForm(info, refused) {
    this.#show(() => showJoinForm(info, (seat) => this.#join(info, seat), refused));
  }

  /**
   * @param {RoomInfo} info
   * @param {Seat} seat
   */
  #join(info, seat) {
    // A second tap on Join must not take a second seat.
    if (this.#connection) return;
    if (!this.#mode.watches) saveSeat(info.code, seat);
    showWaiting(true);
    let dropped = false;
    const connection = new Connection(info.code, joinRequest(info.code, seat), {
      onWelcome: (welcome) => {
        if (dropped) reloadIfStale();
        if (welcome.you && hostKey(info.code)) {
          forgetHostKey(info.code);
          if (welcome.view.host === welcome.you) toast(t.nowHost);
        }
        seat = takeSeat(info.code, seat, welcome, connection);
        this.#screens ??= new RoomScreens(info, connection, this.#mode);
        this.#screens.onWelcome(welcome);
        this.redraw = () => this.#screens?.redraw();
      },
      onView: (view) => {
        seat = markIfShared(info.code, seat, view);
        this.#screens?.update(view);
      },
      onMessage: (message) => this.#screens?.onMessage(message),
      refused: (code) => toast(errorText(code)),
      onDisconnected: () => {
        if (this.#screens) this.#screens.showOffline();
        else if (!dropped) this.#show(() => showNotice(t.notices.noSocket));
        dropped = true;
      },
      onClosed: (why) => this.#onClosed(info, seat, why),
    });
    this.#connection = connection;
  }

  /**
   * @param {RoomInfo} info
   * @param {Seat} seat
   * @param {CloseReason} why
   */
  #onClosed(info, seat, why) {
    this.#disconnect();
    const { watches } = this.#mode;
    const seated = 'token' in seat;
    // Other failures may be temporary. Even a missing room can be restored from a backup.
    const lost = SEAT_LOST.includes(why) || (!seated && JOIN_REFUSED.includes(why));
    if (lost && !watches) forgetSeat(info.code);
    /**
     * @param {'replaced' | 'removed' | 'sentOut' | 'screenSentOut' | 'screenLocked'
     *   | 'screenRefused' | 'full' | 'crowded' | 'outdated'} notice
     * @param {() => void} act
     */
    const offer = (notice, act) =>
      this.#show(() =>
        showNotice(t.notices[notice], button('primary', act, t.notices[notice].action)),
      );
    const again = () => this.#join(info, seat);
    const askName = () =>
      this.#showJoinForm(info, { code: why, name: 'name' in seat ? seat.name : undefined });
    switch (why) {
      case 'replaced':
        return offer('replaced', again);
      case 'unsupported_protocol':
        return reloadOnce() || offer('outdated', () => location.reload());
      case 'left':
        return navigate('/');
      case 'removed':
        if (watches) return offer('screenSentOut', again);
        return offer(seated ? 'removed' : 'sentOut', () => this.#showJoinForm(info));
      case 'bad_host_key':
        forgetHostKey(info.code);
        toast(t.hostLink.used);
        return again();
      case 'room_full':
      case 'game_running':
        if ('watch' in seat) return offer('crowded', again);
        return hostKey(info.code) ? askName() : offer('full', () => this.#join(info, WATCHER));
      case 'no_such_room':
      case 'room_damaged':
        return this.#showMissing(info.code, why);
      default:
        if (!watches) return askName();
        return offer(why === 'room_locked' ? 'screenLocked' : 'screenRefused', again);
    }
  }
}

/**
 * @param {string} code
 * @param {Seat} seat
 * @returns {JoinRequest}
 */
function joinRequest(code, seat) {
  if ('watch' in seat) return { watch: true, key: watcherKey() };
  const { name, key, token } = seat;
  const host_key = hostKey(code);
  return token ? { token, host_key } : { name, key, wait: !host_key, host_key };
}

/**
 * Marks a saved seat as shared once another person is in the room. Those are kept longest.
 * @param {string} code
 * @param {Seat} seat
 * @param {View} view
 * @returns {Seat}
 */
function markIfShared(code, seat, { players, departed }) {
  if ('watch' in seat || !seat.token || !seat.alone) return seat;
  if ([...players, ...departed].filter(({ bot }) => !bot).length < 2) return seat;
  const shared = { ...seat, alone: false };
  saveSeat(code, shared);
  return shared;
}

/**
 * Saves the seat that a welcome gives. For a new seat, also sends its plan's commands.
 * @param {string} code
 * @param {Seat} seat
 * @param {Welcome} welcome
 * @param {Connection} connection
 * @returns {Seat}
 */
function takeSeat(code, seat, { token, you, view }, connection) {
  if ('watch' in seat || !token) return seat;
  const name = view.players.find((player) => player.id === you)?.name ?? seat.name;
  if (!seat.token) {
    if (seat.plan) PLANS[seat.plan].forEach((command) => connection.send(command));
    else deviceStore.set('name', name);
  }
  const taken = { ...seat, name, token };
  saveSeat(code, taken);
  return taken;
}
