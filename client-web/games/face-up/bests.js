// This device's best times against the clock.

import { device } from '../../page/memory.js';

/** @typedef {{ replay: string, ms: number, date: number }} Run */

const KEPT = 5;

/** @returns {Run[]} quickest first */
export function bestTimes() {
  try {
    const runs = /** @type {Run[]} */ (JSON.parse(device.get('bests') ?? '[]'));
    return runs.filter((run) => Number.isFinite(run?.ms) && Number.isFinite(run.date));
  } catch {
    return [];
  }
}

/** @param {Run} run Counted once, however often its results are shown. */
export function keepTime(run) {
  const runs = bestTimes();
  if (runs.some(({ replay }) => replay === run.replay)) return;
  device.set('bests', JSON.stringify([...runs, run].sort((a, b) => a.ms - b.ms).slice(0, KEPT)));
}
