// What is said in a room. It outlasts each screen, and so does a line that is half typed.

import { device } from '../page/memory.js';

/**
 * @import { PlayerId, Reaction, ServerMessage } from 'protocol'
 * @import { Send } from '../net/connection.js'
 * @typedef {{ player: PlayerId, name?: string, text?: string, reaction?: Reaction }} Remark
 */

const LINES_KEPT = 60;

export class Talk {
  /** @type {Remark[]} */
  lines = [];
  draft = '';
  /** @type {string | null} Why the draft has not gone: a refusal's code, or `unreachable`. */
  hitch = null;
  /** @type {string | null} A draft that has left. It stays in its field until it comes back. */
  #sent = null;
  #send;
  /** @type {Set<(fresh?: Remark) => void>} */
  #followers = new Set();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  get muted() {
    return device.get('chat-muted') !== null;
  }

  toggleMute() {
    device.set('chat-muted', this.muted ? null : 'yes');
    this.#tell();
  }

  /**
   * @param {(fresh?: Remark) => void} draw Called now, and at each change.
   * @param {AbortSignal} until
   */
  follow(draw, until) {
    this.#followers.add(draw);
    until.addEventListener('abort', () => this.#followers.delete(draw));
    draw();
  }

  /**
   * @param {ServerMessage} message
   * @param {string | null} you
   */
  hear(message, you) {
    if (message.type === 'reaction') this.#tell(message);
    if (message.type === 'chat_history') {
      this.lines = message.lines;
      this.#tell();
    }
    if (message.type !== 'chat') return;
    this.lines = [...this.lines, message].slice(-LINES_KEPT);
    if (message.player === you && this.#sent !== null) {
      if (this.draft.startsWith(this.#sent)) this.draft = this.draft.slice(this.#sent.length);
      this.#sent = null;
    }
    this.#tell(message);
  }

  /** A line that was on its way when the link dropped can be sent again. */
  reconnected() {
    this.#sent = this.hitch = null;
    this.#tell();
  }

  /** @param {string} draft */
  type(draft) {
    this.draft = draft;
    this.hitch = null;
    this.#tell();
  }

  say() {
    if (this.#sent !== null || !this.draft.trim()) return;
    const text = this.draft.toWellFormed();
    const failed = (/** @type {string} */ hitch) => {
      this.#sent = null;
      this.hitch = hitch;
      this.#tell();
    };
    this.#sent = this.draft;
    this.hitch = null;
    if (!this.#send({ type: 'chat', text }, failed)) failed('unreachable');
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    this.#send({ type: 'react', reaction });
  }

  /** @param {Remark} [fresh] */
  #tell(fresh) {
    this.#followers.forEach((draw) => draw(fresh));
  }
}
