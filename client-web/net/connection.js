// A room's WebSocket. It joins, keeps the view up to date, and reconnects when the link dies.

import { patched } from './patch.js';
import { findRoom, server } from './server.js';
import { takeSocket } from './spare-socket.js';

/** @import { Command, RefusalCode, ServerMessage, View } from 'protocol' */

/**
 * @typedef {{ token: string, host_key?: string }
 *   | { watch: true, key: string, tv?: boolean }
 *   | { person_key: string, key: string }
 *   | { name: string, key: string, wait: boolean, host_key?: string }} JoinRequest
 * @typedef {Extract<ServerMessage, { type: 'welcome' }>} Welcome
 * @typedef {RefusalCode | 'replaced' | 'removed' | 'left' | 'forgotten' | 'deleted'} CloseReason
 * @typedef {(command: Command, refused?: Listener['refused']) => boolean} Send
 *
 * @typedef {object} Listener
 * @property {(welcome: Welcome) => void} onWelcome Called before `onView`. It may send.
 * @property {(view: View) => void} onView
 * @property {(message: ServerMessage) => void} onMessage For messages other than views.
 * @property {(code: RefusalCode, reason?: string | null) => void} refused Not called if the command has its own handler.
 * @property {() => void} onDisconnected The connection is down, and will be retried.
 * @property {(why: CloseReason) => void} onClosed The connection is over, and will not be retried.
 */

const SILENCE_MS = 3000;
const PONG_MS = 3000;
const PONG_ON_WAKING_MS = 1000;
const WELCOME_MS = 6000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** Accepted commands get no answer, so only the latest refusal handlers are kept. */
const HANDLERS_KEPT = 32;

/** @type {Record<number, CloseReason | undefined>} */
const FINAL_CLOSES = { 4001: 'replaced', 4002: 'removed', 4003: 'forgotten', 4004: 'deleted' };

export class Connection {
  #code;
  #join;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {View | null} Null until this socket's welcome. */
  #view = null;
  #seq = 0;
  #clock = { now: 0, at: 0, rate: 0 };
  /** One timer serves every wait: for a welcome, a message, a pong or the next retry. */
  #timer = 0;
  #failures = 0;
  #lastId = 0;
  /** @type {Map<number, Listener['refused']>} */
  #handlers = new Map();
  #lifetime = new AbortController();

  /**
   * @param {string} code
   * @param {JoinRequest} join
   * @param {Listener} listener
   */
  constructor(code, join, listener) {
    this.#code = code;
    this.#join = join;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    document.addEventListener('visibilitychange', () => this.#onWake(), { signal });
    addEventListener('online', () => this.#onWake(), { signal });
    // A page in the back/forward cache would keep its socket, and its player would seem present.
    addEventListener('pagehide', ({ persisted }) => persisted && this.#suspend(), { signal });
    addEventListener('pageshow', ({ persisted }) => persisted && this.#onWake(), { signal });
    this.#open();
  }

  get isOnline() {
    return this.#view !== null;
  }

  /** The room's game clock, in milliseconds. It ignores the device's date, and stops while offline. */
  now() {
    const { now, at, rate } = this.#clock;
    return now + (performance.now() - at) * rate;
  }

  /** @type {Send} Returns false when offline. Nothing is queued, as it would arrive too late. */
  send = (command, refused) => {
    if (!this.#view || this.#socket?.readyState !== WebSocket.OPEN) return false;
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...command, id }));
    if (refused) this.#handlers.set(id, refused);
    this.#handlers.delete(id - HANDLERS_KEPT);
    return true;
  };

  close() {
    this.#lifetime.abort();
    this.#closeSocket();
  }

  #open() {
    const socket = takeSocket(this.#code);
    this.#socket = socket;
    const screen = !('watch' in this.#join);
    const join = () =>
      socket.send(
        JSON.stringify({ type: 'join', protocol: server.protocol, screen, ...this.#join }),
      );
    if (socket.readyState === WebSocket.OPEN) join();
    else socket.onopen = join;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      const closeReason = FINAL_CLOSES[code];
      if (closeReason) this.#end(closeReason);
      else this.#reconnect();
    };
    this.#setTimer(WELCOME_MS, () => this.#reconnect());
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#setTimer(SILENCE_MS, () => this.#ping(PONG_MS));
    switch (message.type) {
      case 'wake':
        return;
      case 'echo':
        return this.#socket?.send(JSON.stringify(message));
      case 'welcome':
        this.#failures = 0;
        if (message.token) this.#join = { token: message.token };
        this.#view = message.view;
        this.#listener.onWelcome(message);
        return this.#setView(message.view, message);
      case 'patch':
        if (!this.#view || message.seq !== this.#seq + 1) return this.#reconnect();
        return this.#setView(patched(this.#view, message.ops), message);
      case 'refused':
        return this.#onRefused(message);
      case 'closing': {
        const final = ['left', ...Object.values(FINAL_CLOSES)].includes(message.reason);
        return final ? this.#end(/** @type {CloseReason} */ (message.reason)) : this.#reconnect();
      }
      default:
        return this.#listener.onMessage(message);
    }
  }

  /**
   * @param {View} view
   * @param {{ seq: number, now: number }} message
   */
  #setView(view, { seq, now }) {
    this.#view = view;
    this.#seq = seq;
    this.#clock = { now, at: performance.now(), rate: view.paused ? 0 : (view.hurry ?? 1) };
    this.#listener.onView(view);
  }

  /** @param {Extract<ServerMessage, { type: 'refused' }>} refusal */
  #onRefused({ code, id, reason }) {
    // Every command has an id but the `join`, which the host may refuse long after its welcome.
    const ofJoin = !this.#view || (!id && code === 'name_taken');
    if (!ofJoin) (this.#handlers.get(id ?? 0) ?? this.#listener.refused)(code, reason);
    else if (code === 'busy' || code === 'rate_limited') this.#reconnect();
    else this.#end(code);
  }

  /** @param {number} timeout */
  #ping(timeout) {
    this.send({ type: 'ping' });
    this.#setTimer(timeout, () => this.#reconnect());
  }

  #onWake() {
    if (document.hidden) return;
    if (this.#view) return this.#ping(PONG_ON_WAKING_MS);
    this.#closeSocket();
    this.#retry();
  }

  #suspend() {
    this.#closeSocket();
    this.#listener.onDisconnected();
  }

  #reconnect() {
    this.#suspend();
    this.#backOff();
  }

  #backOff() {
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#setTimer(wait * (0.5 + Math.random() / 2), () => this.#retry());
  }

  /** Checks over HTTP first, because browsers delay sockets by up to a minute after failures. */
  async #retry() {
    const answer = await findRoom(this.#code);
    if (this.#socket || this.#lifetime.signal.aborted) return;
    if ('room' in answer) this.#open();
    else if (answer.failure === 'no_such_room' || answer.failure === 'room_damaged') {
      this.#end(answer.failure);
    } else this.#backOff();
  }

  /** @param {CloseReason} why */
  #end(why) {
    this.close();
    this.#listener.onClosed(why);
  }

  #closeSocket() {
    clearTimeout(this.#timer);
    this.#clock = { now: this.now(), at: 0, rate: 0 };
    const socket = this.#socket;
    this.#socket = this.#view = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #setTimer(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
