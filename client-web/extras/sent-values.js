// The values of settings that were sent and are not yet echoed. A control shows the last one, so that
// a slow echo does not undo a later press.

export class SentValues {
  /** @type {Map<string, { confirmed: unknown, sent: unknown[] }>} */
  #settings = new Map();

  /**
   * @param {string} name
   * @param {unknown} value
   */
  add(name, value) {
    this.#settings.get(name)?.sent.push(value);
  }

  /**
   * The value to show.
   * @param {string} name
   * @param {unknown} confirmed The value in the latest view.
   */
  shown(name, confirmed) {
    const old = this.#settings.get(name) ?? { confirmed, sent: [] };
    const echoed = old.sent.indexOf(confirmed);
    const later = echoed < 0 ? [] : old.sent.slice(echoed + 1);
    const sent = confirmed === old.confirmed ? old.sent : later;
    this.#settings.set(name, { confirmed, sent });
    return sent.length > 0 ? sent.at(-1) : confirmed;
  }

  /** After a refusal or a lost connection, no echo will come. */
  clear() {
    this.#settings.clear();
  }
}
