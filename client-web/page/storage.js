// Web storage. If the browser refuses it, values are kept in memory until the page closes.

/** @typedef {{ get(key: string): string | null, set(key: string, value: string | null): void }} Store */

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
