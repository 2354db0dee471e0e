// This device's best times against the clock.

import { deviceStore } from '../../page/storage.js';

/** @import { View } from 'protocol' */
/** @typedef {{ replay: string, ms: number, date: number }} Run */

const KEPT = 5;

/** @returns {Run[]} quickest first */
export function bestTimes() {
  try {
    const runs = /** @type {Run[]} */ (JSON.parse(deviceStore.get('bests') ?? '[]'));
    return runs.filter((run) => Number.isFinite(run?.ms) && Number.isFinite(run.date));
  } catch {
    return [];
  }
}

/** @param {View} view A finished game. Saving it again changes nothing. */
export function saveTime({ game, replay }) {
  const ms = game?.kind === 'face_up' ? game.detectives[0]?.total_ms : undefined;
  const runs = bestTimes();
  if (ms === undefined || !replay || runs.some((run) => run.replay === replay)) return;
  runs.push({ replay, ms, date: Date.now() });
  deviceStore.set('bests', JSON.stringify(runs.sort((a, b) => a.ms - b.ms).slice(0, KEPT)));
}
