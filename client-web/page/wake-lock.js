/**
 * Keeps the screen on, where the browser allows: not on plain HTTP, nor on a low battery.
 * @param {AbortSignal} until
 */
export function keepScreenOn(until) {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock;
  let asking = false;
  async function acquire() {
    if (asking || document.hidden || lock?.released === false) return;
    asking = true;
    lock = await navigator.wakeLock?.request('screen').catch(() => null);
    asking = false;
    if (until.aborted) lock?.release();
  }
  until.addEventListener('abort', () => lock?.release());
  // The browser releases the lock whenever the tab is hidden, and Safari grants the first only
  // during a gesture.
  for (const type of ['visibilitychange', 'pointerup', 'click', 'keyup'])
    document.addEventListener(type, acquire, { capture: true, signal: until });
  acquire();
}
