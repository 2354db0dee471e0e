// Finds a room, joins it, and handles each way in which the connection can end.

import { loadGame } from '../games/index.js';
import { findLinkedRoom } from '../net/linked-room.js';
import { navigate, server } from '../net/server.js';
import { prepareSocket } from '../net/spare-socket.js';
import { checkOnWelcome, reloadIfReachable, reloadIfStale, reloadOnce } from '../net/stale-page.js';
import { preloadImports } from '../page/assets.js';
import { codeForm } from '../page/code-form.js';
import { button, h } from '../page/dom.js';
import { errorText, t } from '../page/language.js';
import { showNotice, showNotLoaded } from '../page/layout.js';
import { showWaiting, toast } from '../page/screen.js';
import { deviceStore } from '../page/storage.js';
import { forgetHostKey, hostKey, saveLinkKey } from './link-keys.js';
import { showJoinForm } from './join-form.js';
import {
  deviceKey,
  forgetSeat,
  leaveSeat,
  saveSeat,
  setKnownPeople,
  tabSeat,
} from './saved-seats.js';

/**
 * @import { Command, RoomInfo, View } from 'protocol'
 * @import { CloseReason, Connection, JoinRequest, Welcome } from '../net/connection.js'
 * @import { DisplayMode, RoomScreens } from './room-screens.js'
 * @import { Seat, SoloPlan } from './saved-seats.js'
 */

const RETRY_MS = 3000;
/** @type {Record<string, 'tooManyTries' | 'busy' | undefined>} */
const RETRY_NOTICES = { rate_limited: 'tooManyTries', busy: 'busy' };
/** @type {Seat} */
const WATCHER = { watch: true };
/** After these, the saved seat is useless. */
const SEAT_LOST = ['removed', 'forgotten', 'bad_token'];
/** After these, somebody with no seat must fill in the join form again. */
const JOIN_REFUSED = ['bad_name', 'name_taken', 'room_locked', 'bad_person_key'];
/** @type {Command} */
const ADD_BOT = { type: 'add_bot', level: 'easy' };
/** @type {Record<SoloPlan, Command[]>} */
const PLANS = {
  bots: [ADD_BOT, ADD_BOT, { type: 'start' }],
  lesson: [ADD_BOT, ADD_BOT],
  clock: [{ type: 'lock', locked: true }, { type: 'start' }],
  challenge: [],
};

/** @type {DisplayMode} */
const PLAYER_MODE = { path: '/r/', watches: false, shownCode: (code) => code };

function loadAfterJoin() {
  preloadImports('room/after-join.js');
  return import('./after-join.js');
}

export class RoomClient {
  /** Draws the current screen again, as after a change of language. */
  redraw = () => {};
  /** @type {Connection | undefined} */
  #connection;
  /** @type {RoomScreens | undefined} */
  #screens;
  #closed = false;
  #joining = false;
  /** Set while a resting room is being asked again. */
  #restTimer = 0;
  #mode;

  /** @param {string | null} code */
  constructor(code, mode = PLAYER_MODE) {
    this.#mode = mode;
    if (code && !mode.watches) saveLinkKey(code);
    if (code) this.#find(code);
    else this.#show(() => showNotice(t.notices.malformed, codeForm(mode.path)));
  }

  close() {
    this.#closed = true;
    this.#disconnect();
  }

  #disconnect() {
    clearTimeout(this.#restTimer);
    this.#connection?.close();
    this.#screens?.close();
    this.#connection = this.#screens = undefined;
  }

  /** @param {() => void} draw */
  #show(draw) {
    this.#restTimer = 0;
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
    // The room, and then its game, are loaded while the player types a name.
    loadAfterJoin().catch(reloadIfStale);
    const answer = await findLinkedRoom(code);
    if (this.#closed) return;
    if ('room' in answer) {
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
  async #join(info, seat) {
    // A second tap on Join must not take a second seat.
    if (this.#connection || this.#joining) return;
    if (!this.#mode.watches) saveSeat(info.code, seat);
    showWaiting(!this.#restTimer);
    prepareSocket(info.code);
    this.#joining = true;
    const inside = await loadAfterJoin().catch(() => null);
    this.#joining = false;
    if (this.#closed) return;
    if (inside) this.#connect(info, seat, inside);
    else if (!(await reloadIfReachable()) && !this.#closed) this.#show(showNotLoaded);
  }

  /**
   * @param {RoomInfo} info
   * @param {Seat} seat
   * @param {typeof import('./after-join.js')} inside
   */
  #connect(info, seat, { Connection, RoomScreens }) {
    let dropped = false;
    let isFounder = false;
    const connection = new Connection(info.code, joinRequest(info.code, seat, this.#mode.watches), {
      onWelcome: (welcome) => {
        checkOnWelcome();
        this.#restTimer = 0;
        if (welcome.token && hostKey(info.code)) {
          forgetHostKey(info.code);
          if (welcome.view.host === welcome.view.me?.id) toast(t.nowHost);
        }
        seat = takeSeat(info.code, seat, welcome, connection);
        this.#screens ??= new RoomScreens(info, connection, this.#mode);
        this.#screens.onWelcome(welcome);
        this.redraw = () => this.#screens?.redraw();
      },
      onView: (view) => {
        seat = noteRoom(info.code, seat, view);
        isFounder = view.founder === view.me?.id;
        this.#screens?.update(view);
      },
      onMessage: (message) => this.#screens?.onMessage(message),
      refused: (code) => toast(errorText(code)),
      onDisconnected: () => {
        if (this.#screens) this.#screens.showOffline();
        else if (!dropped) this.#show(() => showNotice(t.notices.noSocket));
        dropped = true;
      },
      onClosed: (why) => this.#onClosed(info, seat, why, isFounder),
    });
    this.#connection = connection;
  }

  /**
   * @param {RoomInfo} info
   * @param {Seat} seat
   * @param {CloseReason} why
   * @param {boolean} isFounder
   */
  #onClosed(info, seat, why, isFounder) {
    const wasIn = this.#screens !== undefined;
    this.#disconnect();
    const { watches } = this.#mode;
    const seated = 'token' in seat;
    // Other failures may be temporary. Even a missing room can be restored from a backup.
    const lost = SEAT_LOST.includes(why) || (!seated && JOIN_REFUSED.includes(why));
    // A founder who is removed keeps their token.
    if (why === 'left' || (why === 'removed' && isFounder)) leaveSeat(info.code);
    else if (lost && !watches) forgetSeat(info.code);
    /**
     * @param {'replaced' | 'removed' | 'sentOut' | 'screenSentOut' | 'screenLocked'
     *   | 'screenRefused' | 'screenReplaced' | 'full' | 'crowded' | 'outdated'} notice
     * @param {() => void} act
     */
    const offer = (notice, act) =>
      this.#show(() =>
        showNotice(t.notices[notice], button('primary', act, t.notices[notice].action)),
      );
    const again = () => this.#join(info, seat);
    const askName = (/** @type {string} */ code = why) =>
      this.#showJoinForm(info, { code, name: 'name' in seat ? seat.name : undefined });
    switch (why) {
      case 'replaced':
        return offer(watches ? 'screenReplaced' : 'replaced', again);
      case 'room_resting':
        return this.#waitForPeople(info, again);
      case 'name_taken':
        return askName(wasIn ? 'name_not_confirmed' : why);
      case 'deleted':
        leaveSeat(info.code);
        setKnownPeople(info.code, []);
        return this.#show(() => showNotice(t.notices.deleted));
      case 'forgotten':
        if ('name' in seat && deviceStore.get('name') === seat.name) deviceStore.set('name', null);
        return this.#show(() => showNotice(t.notices.forgotten));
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

  /**
   * @param {RoomInfo} info
   * @param {() => void} again
   */
  #waitForPeople(info, again) {
    const askForName = () => (this.#disconnect(), forgetSeat(info.code), this.#showJoinForm(info));
    const { watches } = this.#mode;
    const draw = () =>
      showNotice(
        t.notices.resting,
        !watches && h('p', 'help', t.notices.resting.ifMember),
        !watches && button('plain', askForName, t.guest.otherName),
      );
    if (!this.#restTimer) this.#show(draw);
    this.#restTimer = setTimeout(again, RETRY_MS);
  }
}

/**
 * @param {string} code
 * @param {Seat} seat
 * @param {boolean} tv
 * @returns {JoinRequest}
 */
function joinRequest(code, seat, tv) {
  if ('watch' in seat) return { watch: true, key: deviceKey(), tv };
  const { name, key, token, personKey } = seat;
  if (personKey) return { person_key: personKey, key };
  const host_key = hostKey(code);
  return token ? { token, host_key } : { name, key, wait: true, host_key };
}

/**
 * Saves the room's name, and marks the seat as shared once another person has come. Those are kept
 * longest.
 * @param {string} code
 * @param {Seat} seat
 * @param {View} view
 * @returns {Seat}
 */
function noteRoom(code, seat, { name, people }) {
  if ('watch' in seat || !seat.token) return seat;
  const [room, alone] = [name ?? undefined, seat.alone && people.length < 2];
  if (room === seat.room && alone === seat.alone) return seat;
  const noted = { ...seat, room, alone };
  saveSeat(code, noted);
  return noted;
}

/**
 * Saves the seat that a welcome gives. For a new seat, also sends its plan's commands.
 * @param {string} code
 * @param {Seat} seat
 * @param {Welcome} welcome
 * @param {Connection} connection
 * @returns {Seat}
 */
function takeSeat(code, seat, { token, view }, connection) {
  if ('watch' in seat || !token) return seat;
  const name = view.people.find(({ id }) => id === view.me?.id)?.name ?? seat.name;
  if (!seat.token) {
    if (seat.plan) PLANS[seat.plan].forEach((command) => connection.send(command));
    else deviceStore.set('name', name);
  }
  const taken = { ...seat, name, token, personKey: undefined };
  saveSeat(code, taken);
  return taken;
}
