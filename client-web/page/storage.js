// Web storage. If the browser refuses it, values are kept in memory until the page closes.

/**
 * @typedef {object} Store
 * @property {(key: string) => string | null} get
 * @property {(key: string) => any} getJson Null if there is none, or it is damaged.
 * @property {(key: string, value: string | null) => void} set
 * @property {() => boolean} works False if the browser refuses to store.
 */

/**
 * @param {() => Storage} storage
 * @returns {Store}
 */
function safeStore(storage) {
  /** @type {Map<string, string | null>} */
  const unstored = new Map();
  return {
    get(key) {
      try {
        return unstored.get(key) ?? storage().getItem(`photofinish.${key}`);
      } catch {
        return null;
      }
    },
    getJson(key) {
      try {
        return JSON.parse(this.get(key) ?? 'null');
      } catch {
        return null;
      }
    },
    works() {
      this.set('probe', 'yes');
      const stored = !unstored.has('probe');
      this.set('probe', null);
      return stored;
    },
    set(key, value) {
      try {
        if (value === null) storage().removeItem(`photofinish.${key}`);
        else storage().setItem(`photofinish.${key}`, value);
        unstored.delete(key);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

/** Survives a reload, and belongs to this tab alone. */
export const tabStore = safeStore(() => sessionStorage);
/** Shared by this browser's tabs. */
export const deviceStore = safeStore(() => localStorage);

/** @type {Map<string, boolean>} */
const switches = new Map();

/**
 * A switch that the device remembers, and that changes nothing in other open tabs. A big screen has
 * its own, which follows the player's until it is set.
 * @param {string} name
 */
export function savedSwitch(name) {
  const key = () => (/\/tv(\/\w*)?$/.test(location.pathname) ? `tv.${name}` : name);
  function isOn() {
    if (!switches.has(key())) {
      switches.set(key(), (deviceStore.get(key()) ?? deviceStore.get(name)) === 'yes');
    }
    return switches.get(key()) === true;
  }
  function toggle() {
    switches.set(key(), !isOn());
    deviceStore.set(key(), isOn() ? 'yes' : 'no');
  }
  return { isOn, toggle };
}
