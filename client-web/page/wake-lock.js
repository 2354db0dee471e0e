/**
 * Keeps the screen on, where the browser allows: not on plain HTTP, nor on a low battery.
 * @param {AbortSignal} until
 */
export function keepScreenOn(until) {
  const acquire = async () => {
    const lock = document.hidden
      ? null
      : await navigator.wakeLock?.request('screen').catch(() => null);
    if (until.aborted) lock?.release();
    else until.addEventListener('abort', () => lock?.release());
  };
  // The browser releases the lock whenever the tab is hidden.
  document.addEventListener('visibilitychange', acquire, { signal: until });
  acquire();
}
