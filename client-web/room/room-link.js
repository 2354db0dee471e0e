// A room's link for friends. It changes when the server's tunnel restarts, so it is asked for again
// while it is on screen.

import { reachOf } from '../net/link-reach.js';
import { findRoom, server } from '../net/server.js';
import { tabStore } from '../page/storage.js';
import { isShown } from '../page/stray-input.js';

const REFRESH_MS = 3000;

export class RoomLink {
  code;
  #fromServer;
  /** @type {Map<() => void, HTMLElement>} */
  #subscribers = new Map();

  /**
   * @param {import('protocol').RoomInfo} info
   * @param {() => boolean} isOnline
   * @param {AbortSignal} closed
   */
  constructor({ code, link }, isOnline, closed) {
    this.code = code;
    this.#fromServer = link ?? null;
    const refresh = async () => {
      if (closed.aborted) return;
      if (isOnline() && this.#isOnScreen()) await this.#ask();
      setTimeout(refresh, REFRESH_MS);
    };
    setTimeout(refresh, REFRESH_MS);
  }

  /** Null on localhost, if no other address is known. */
  get url() {
    const origin = this.isTyped ? tabStore.get('origin') : location.origin;
    return this.#fromServer ?? (origin && `${origin}${server.base}/r/${this.code}`);
  }

  /** True if only the player can give the address. */
  get isTyped() {
    return this.#fromServer === null && reachOf(location.href) === 'machine';
  }

  /** @param {string} origin */
  setOrigin(origin) {
    tabStore.set('origin', origin);
    this.#notify();
  }

  /**
   * @param {HTMLElement} element Where the link is shown.
   * @param {() => void} draw Called at each change.
   * @param {AbortSignal} until
   */
  subscribe(element, draw, until) {
    this.#subscribers.set(draw, element);
    until.addEventListener('abort', () => this.#subscribers.delete(draw));
  }

  #isOnScreen() {
    return !document.hidden && [...this.#subscribers.values()].some(isShown);
  }

  async #ask() {
    const answer = await findRoom(this.code);
    if (!('room' in answer) || (answer.room.link ?? null) === this.#fromServer) return;
    this.#fromServer = answer.room.link ?? null;
    this.#notify();
  }

  #notify() {
    this.#subscribers.forEach((_, draw) => draw());
  }
}
