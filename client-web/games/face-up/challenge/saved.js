// The challenges that this device has sent or opened, and the try that this tab is playing.

import { deviceStore, tabStore } from '../../../page/storage.js';

/**
 * @import { Challenge, ChallengeRoom } from 'protocol'
 *
 * @typedef {object} SavedChallenge
 * @property {string} id
 * @property {string | null} maker Null for this device's own.
 * @property {number} races
 * @property {number} ms The time to beat.
 * @property {import('../variants.js').Variants} variants
 *
 * @typedef {ChallengeRoom & { counted?: string | null }} Try `counted` is the replay of the game that
 *   counted, once it is over.
 */

const KEPT = 100;

/** @param {Challenge} challenge */
export const makersLine = ({ lines }) => lines.find(({ number }) => number === 0);

/** @returns {SavedChallenge[]} latest first */
export function savedChallenges() {
  const all = [deviceStore.getJson('challenges')].flat();
  return all.filter((it) => typeof it?.id === 'string' && Number.isFinite(it.ms) && it.variants);
}

/** @param {SavedChallenge[]} all */
const save = (all) => deviceStore.set('challenges', JSON.stringify(all.slice(0, KEPT)));

/** @param {string} id */
const allBut = (id) => savedChallenges().filter((it) => it.id !== id);

/** @param {Challenge} challenge */
export function rememberChallenge(challenge) {
  const { id, races, settings } = challenge;
  const line = makersLine(challenge);
  if (!line?.run) return;
  const variants = { lineup: settings.lineup, memory: settings.memory };
  save([
    { id, maker: line.yours ? null : line.name, races, ms: line.run.ms, variants },
    ...allBut(id),
  ]);
}

/** @param {string} id */
export function forgetChallenge(id) {
  if (savedChallenges().some((it) => it.id === id)) save(allBut(id));
}

/**
 * @param {string} id
 * @returns {Try | null}
 */
export const tabTry = (id) => tabStore.getJson(`try.${id}`);

/**
 * @param {string} id
 * @param {Try | null} room
 */
export const saveTabTry = (id, room) => tabStore.set(`try.${id}`, room && JSON.stringify(room));
