// This device's best times against the clock, kept apart for each combination of variants.

import { deviceStore } from '../../page/storage.js';
import { JUNIOR, variantsOn } from './variants.js';

/**
 * @import { View } from 'protocol'
 * @import { Variants } from './variants.js'
 * @typedef {{ replay: string, ms: number, date: number }} Run
 */

const KEPT = 5;

/** @type {Variants[]} */
export const COMBINATIONS = [false, true].flatMap((memory) => [
  { lineup: 'full', memory },
  { lineup: 'junior', memory },
]);

/** @param {Variants} variants */
const keyOf = (variants) => ['bests', ...variantsOn(variants)].join('.');

/**
 * @param {Variants} variants
 * @returns {Run[]} quickest first
 */
export function bestTimes(variants) {
  const runs = [deviceStore.getJson(keyOf(variants))].flat();
  return runs.filter((run) => Number.isFinite(run?.ms) && Number.isFinite(run.date));
}

/**
 * @param {View} view
 * @returns {Variants}
 */
export const playedVariants = ({ game, setup }) => ({
  lineup: game?.kind === 'face_up' && game.suspects.length === JUNIOR.cards ? 'junior' : 'full',
  memory: setup.game === 'face_up' && setup.settings.memory === true,
});

/** @param {View} view A finished game. Saving it again changes nothing. */
export function saveTime(view) {
  const { game, replay } = view;
  const ms = game?.kind === 'face_up' ? game.detectives[0]?.total_ms : undefined;
  const isSaved = COMBINATIONS.flatMap(bestTimes).some((run) => run.replay === replay);
  if (ms === undefined || !replay || isSaved) return;
  const variants = playedVariants(view);
  const runs = [...bestTimes(variants), { replay, ms, date: Date.now() }];
  deviceStore.set(keyOf(variants), JSON.stringify(runs.sort((a, b) => a.ms - b.ms).slice(0, KEPT)));
}
