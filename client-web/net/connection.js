// One room's socket: joins, keeps the view, notices a dead link and comes back by itself.

import { patched } from './patch.js';
import { findRoom, server, socketUrl } from './server.js';

/** @import { Command, RefusalCode, ServerMessage, View } from 'protocol' */

/**
 * @typedef {{ token: string, host_key?: string }
 *   | { watch: true, key: string }
 *   | { name: string, key: string, wait: boolean, host_key?: string }} Entry
 * @typedef {Extract<ServerMessage, { type: 'welcome' }>} Welcome
 * @typedef {RefusalCode | 'replaced' | 'removed' | 'left'} Ending
 * @typedef {(command: Command, refused?: (code: RefusalCode) => void) => boolean} Send
 *
 * @typedef {object} Listener
 * @property {(welcome: Welcome) => void} welcomed Comes before the welcome's view, and may send.
 * @property {(view: View) => void} viewed
 * @property {(message: ServerMessage) => void} heard A message that is no part of the view.
 * @property {(code: RefusalCode) => void} refused Unless the command had its own handler.
 * @property {() => void} dropped The link is down, and is being tried again.
 * @property {(why: Ending) => void} ended For good.
 */

const SILENCE_MS = 3000;
const PONG_MS = 3000;
const PONG_ON_WAKING_MS = 1000;
const WELCOME_MS = 6000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** Only a refusal is answered, so handlers of older commands are forgotten. */
const HANDLERS_KEPT = 32;

/** @type {Record<number, Ending | undefined>} */
const FINAL_CLOSES = { 4001: 'replaced', 4002: 'removed' };

export class Connection {
  #code;
  #entry;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {View | null} Null until this socket's welcome. */
  #view = null;
  #seq = 0;
  #clock = { now: 0, at: 0, running: false };
  /** The link waits for one thing at a time: a welcome, a message, a pong or its next try. */
  #timer = 0;
  #failures = 0;
  #lastId = 0;
  /** @type {Map<number, (code: RefusalCode) => void>} */
  #handlers = new Map();
  #life = new AbortController();

  /**
   * @param {string} code
   * @param {Entry} entry
   * @param {Listener} listener
   */
  constructor(code, entry, listener) {
    this.#code = code;
    this.#entry = entry;
    this.#listener = listener;
    const { signal } = this.#life;
    document.addEventListener('visibilitychange', () => this.#wake(), { signal });
    addEventListener('online', () => this.#wake(), { signal });
    addEventListener('pageshow', ({ persisted }) => persisted && this.#wake(), { signal });
    this.#open();
  }

  /** The room's game clock, in milliseconds. The device's calendar plays no part. */
  now() {
    const { now, at, running } = this.#clock;
    return running ? now + performance.now() - at : now;
  }

  /** @type {Send} Nothing is queued: a claim is worthless by the time a link is back. */
  send = (command, refused) => {
    if (!this.#view || this.#socket?.readyState !== WebSocket.OPEN) return false;
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...command, id }));
    if (refused) this.#handlers.set(id, refused);
    this.#handlers.delete(id - HANDLERS_KEPT);
    return true;
  };

  close() {
    this.#life.abort();
    this.#hangUp();
  }

  #open() {
    const socket = new WebSocket(socketUrl(this.#code));
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: 'join', protocol: server.protocol, ...this.#entry }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      const ending = FINAL_CLOSES[code];
      if (ending) this.#end(ending);
      else this.#drop();
    };
    this.#after(WELCOME_MS, () => this.#drop());
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#probe(PONG_MS));
    switch (message.type) {
      case 'welcome':
        this.#failures = 0;
        if (message.token) this.#entry = { token: message.token };
        this.#view = message.view;
        this.#listener.welcomed(message);
        return this.#show(message.view, message);
      case 'patch':
        if (!this.#view || message.seq !== this.#seq + 1) return this.#drop();
        return this.#show(patched(this.#view, message.ops), message);
      case 'refused':
        return this.#refused(message.code, message.id);
      case 'closing': {
        const { reason } = message;
        const final = reason === 'left' || reason === 'replaced' || reason === 'removed';
        return final ? this.#end(reason) : this.#drop();
      }
      default:
        return this.#listener.heard(message);
    }
  }

  /**
   * @param {View} view
   * @param {{ seq: number, now: number }} message
   */
  #show(view, { seq, now }) {
    this.#view = view;
    this.#seq = seq;
    this.#clock = { now, at: performance.now(), running: view.paused === null };
    this.#listener.viewed(view);
  }

  /**
   * @param {RefusalCode} code
   * @param {number | null | undefined} id
   */
  #refused(code, id) {
    if (this.#view) (this.#handlers.get(id ?? 0) ?? this.#listener.refused)(code);
    else if (code === 'busy' || code === 'rate_limited') this.#drop();
    else this.#end(code);
  }

  /** @param {number} patience */
  #probe(patience) {
    this.send({ type: 'ping' });
    this.#after(patience, () => this.#drop());
  }

  #wake() {
    if (document.hidden) return;
    if (this.#view) return this.#probe(PONG_ON_WAKING_MS);
    this.#hangUp();
    this.#retry();
  }

  #drop() {
    this.#hangUp();
    this.#listener.dropped();
    this.#backOff();
  }

  #backOff() {
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#retry());
  }

  /** Asks over HTTP first: browsers punish failed sockets with delays of up to a minute. */
  async #retry() {
    const answer = await findRoom(this.#code);
    if (this.#socket || this.#life.signal.aborted) return;
    if ('room' in answer) this.#open();
    else if (answer.failure === 'no_such_room' || answer.failure === 'room_damaged') {
      this.#end(answer.failure);
    } else this.#backOff();
  }

  /** @param {Ending} why */
  #end(why) {
    this.close();
    this.#listener.ended(why);
  }

  #hangUp() {
    clearTimeout(this.#timer);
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
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
