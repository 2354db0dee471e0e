// Reads a game's keys on any keyboard layout.

/**
 * The Latin letter of a key, in capitals. On a layout of another script, the key's position gives it.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^[\p{L}\p{M}]+$/u.test(key) ? (/^Key(.)$/.exec(code)?.[1] ?? null) : null;
}

/**
 * Reads a digit by the key's position, so that an AZERTY keyboard needs no Shift.
 * @param {KeyboardEvent} event
 */
export function digitOf({ code, key, repeat }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  return digit === undefined || repeat ? null : Number(digit);
}

/** @param {Element} element True if it is behind a dialog, or if a field has the focus. */
export function isOutOfFocus(element) {
  const covered = document.querySelector('dialog[open]')?.contains(element) === false;
  return covered || Boolean(document.activeElement?.matches('input, textarea, select'));
}

/**
 * Listens on the whole page for the keys that are meant for `element`.
 * @param {Element} element
 * @param {(event: KeyboardEvent) => void} press
 * @param {AbortSignal} signal
 */
export function onKeys(element, press, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && !isOutOfFocus(element)) press(event);
  };
  addEventListener('keydown', listener, { signal });
}
