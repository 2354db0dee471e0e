// A room's chat messages and the player's draft, which last across changes of screen.

import { t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { savedSwitch } from '../page/storage.js';

/**
 * @import { PlayerId, Reaction, ServerMessage } from 'protocol'
 * @import { Send } from '../net/connection.js'
 * @typedef {{ player: PlayerId, name?: string, text?: string, reaction?: Reaction,
 *   unconfirmed?: boolean }} ChatMessage
 */

const LINES_KEPT = 60;
const muted = savedSwitch('chat-muted');

export class ChatState {
  /** @type {ChatMessage[]} */
  lines = [];
  /** @type {ChatMessage | null} Somebody else's latest line, until the log has been in sight. */
  unread = null;
  draft = '';
  /** @type {string | null} Why the draft was not sent: a refusal's code, or `unreachable`. */
  error = null;
  /** @type {string | null} The draft that was sent. It stays in the field until it is echoed. */
  #sent = null;
  #send;
  /** @type {Set<(latest?: ChatMessage) => void>} */
  #subscribers = new Set();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  get muted() {
    return muted.isOn();
  }

  toggleMute() {
    muted.toggle();
    this.#notify();
  }

  /**
   * @param {(latest?: ChatMessage) => void} draw Called now, and at each change.
   * @param {AbortSignal} until
   */
  subscribe(draw, until) {
    this.#subscribers.add(draw);
    until.addEventListener('abort', () => this.#subscribers.delete(draw));
    draw();
  }

  /**
   * @param {ServerMessage} message
   * @param {string | null} you
   */
  onMessage(message, you) {
    if (message.type === 'reaction') this.#notify(message);
    if (message.type === 'chat_history') {
      this.lines = message.lines;
      this.#notify();
    }
    if (message.type !== 'chat') return;
    this.lines = [...this.lines, message].slice(-LINES_KEPT);
    this.unread = message.player === you ? null : message;
    if (message.player === you && this.#sent !== null) {
      if (this.draft.startsWith(this.#sent)) this.draft = this.draft.slice(this.#sent.length);
      this.#sent = null;
    }
    this.#notify(message);
  }

  markRead() {
    if (!this.unread) return;
    this.unread = null;
    this.#notify();
  }

  /** Allows a draft that was lost with the connection to be sent again. */
  reconnected() {
    this.#sent = this.error = null;
    this.#notify();
  }

  /** @param {string} draft */
  setDraft(draft) {
    this.draft = draft;
    this.error = null;
    this.#notify();
  }

  sendDraft() {
    if (this.#sent !== null || !this.draft.trim()) return;
    const text = this.draft.toWellFormed();
    const failed = (/** @type {string} */ error) => {
      this.#sent = null;
      this.error = error;
      this.#notify();
    };
    this.#sent = this.draft;
    this.error = null;
    if (!this.#send({ type: 'chat', text }, failed)) failed('unreachable');
  }

  /** @param {Reaction} reaction */
  react(reaction) {
    if (!this.#send({ type: 'react', reaction })) toast(t.notSent);
  }

  /** @param {ChatMessage} [latest] */
  #notify(latest) {
    this.#subscribers.forEach((draw) => draw(latest));
  }
}
