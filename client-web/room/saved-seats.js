// Saves seats in the browser. A tab rejoins its own seat at once. Another tab is offered that seat,
// and may take a new one instead.

import { deviceStore, tabStore } from '../page/storage.js';

/** @import { Store } from '../page/storage.js' */
/**
 * @typedef {'bots' | 'lesson' | 'clock'} SoloPlan A game alone. `lesson` adds bots but stays in the
 * lobby.
 */
/**
 * @typedef {object} PlayerSeat
 * @property {string} name
 * @property {string} key
 * @property {string} [token] Absent until the server has given the seat.
 * @property {SoloPlan} [plan]
 * @property {boolean} [alone] No other person has been seen in the room.
 *
 * @typedef {PlayerSeat | { watch: true }} Seat
 */

/** Each kind of seat has its own limit, so that solo games never evict a shared room. */
const MOST_KEPT = { shared: 500, awaitingFriends: 50, solo: 20, unseated: 20 };

/**
 * @param {Seat | undefined} seat
 * @returns {keyof typeof MOST_KEPT}
 */
function kindOf(seat) {
  if (!seat || 'watch' in seat || !seat.token) return 'unseated';
  if (!seat.alone) return 'shared';
  return seat.plan ? 'solo' : 'awaitingFriends';
}

/**
 * @param {Store} store
 * @returns {Record<string, Seat | undefined>}
 */
function read(store) {
  try {
    return { ...JSON.parse(store.get('seats') ?? '{}') };
  } catch {
    return {};
  }
}

/**
 * @param {Store} store
 * @param {string} code
 * @param {Seat | null} seat
 */
function write(store, code, seat) {
  const others = Object.entries(read(store)).filter(([other]) => other !== code);
  const kind = seat && kindOf(seat);
  const alike = others.filter(([, other]) => kindOf(other) === kind);
  // The list is in order of use, so the least recently used are dropped.
  const dropped = kind ? alike.slice(0, 1 - MOST_KEPT[kind]) : [];
  const kept = [...others.filter((it) => !dropped.includes(it)), ...(seat ? [[code, seat]] : [])];
  store.set('seats', JSON.stringify(Object.fromEntries(kept)));
}

export const canSaveSeats = () => tabStore.works() || deviceStore.works();

/** @param {string} code */
export const tabSeat = (code) => read(tabStore)[code];
/** @param {string} code */
export const deviceSeat = (code) => read(deviceStore)[code];

/**
 * @param {string} code
 * @param {Seat} seat
 */
export function saveSeat(code, seat) {
  write(tabStore, code, seat);
  if ('token' in seat || ('key' in seat && !deviceSeat(code))) write(deviceStore, code, seat);
}

/** @param {string} code */
export function forgetSeat(code) {
  const [own, offered] = [tabSeat(code), deviceSeat(code)];
  if (own && offered && 'key' in own && 'key' in offered && own.key === offered.key) {
    write(deviceStore, code, null);
  }
  write(tabStore, code, null);
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * The key is saved before the first `join`, so that a retry after a lost welcome gets the same
 * seat.
 * @param {string} name
 * @returns {PlayerSeat}
 */
export const newSeat = (name) => ({ name, key: newKey(), alone: true });

/** The key by which a locked room recognises a browser that was already watching. */
export function watcherKey() {
  const key = deviceStore.get('watcher-key') ?? newKey();
  deviceStore.set('watcher-key', key);
  return key;
}

/**
 * Saves a seat, so that opening this room joins it and carries out the plan.
 * @param {string} code
 * @param {string} name
 * @param {SoloPlan} plan
 */
export function planSolo(code, name, plan) {
  saveSeat(code, { ...newSeat(name), plan });
}

/** @param {string} code */
export function wantsLesson(code) {
  const seat = tabSeat(code);
  return seat !== undefined && 'plan' in seat && seat.plan === 'lesson';
}
