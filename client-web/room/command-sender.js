// Sends a player's commands. It says when one did not leave, and sends none twice while its answer is
// on the way.

import { errorText, t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { askToConfirm } from '../page/stray-input.js';

/**
 * @import { Command } from 'protocol'
 * @import { Connection, Send } from '../net/connection.js'
 */

export class CommandSender {
  /** @type {Record<string, string | undefined>} The running game's texts for its illegal moves. */
  reasons = {};
  #connection;
  /** @type {string | null} The last command, until a view or a refusal follows it. */
  #unanswered = null;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @type {Send} */
  send = (command, refused = (code, reason) => this.#explain(code, reason)) => {
    const text = JSON.stringify(command);
    if (text === this.#unanswered) return true;
    const sent = this.#connection.send(command, (code, reason) => {
      this.answered();
      refused(code, reason);
    });
    if (sent) this.#unanswered = text;
    else toast(t.notSent);
    return sent;
  };

  /**
   * Sends a command that cannot be undone, if the player confirms it.
   * @param {string} question
   * @param {Command} command
   */
  confirmAndSend = (question, command) => {
    if (!this.#connection.isOnline || askToConfirm(question)) this.send(command);
  };

  answered() {
    this.#unanswered = null;
  }

  onDisconnected() {
    if (this.#unanswered) toast(t.maybeNotSent);
    this.answered();
  }

  /**
   * @param {string} code
   * @param {string | null} [reason]
   */
  #explain(code, reason) {
    toast(this.reasons[reason ?? ''] ?? errorText(code));
  }
}
