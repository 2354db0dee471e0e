// Saves who has used this browser in each room. A tab rejoins as its own person at once. Another tab
// is offered each of them, and may join as somebody new instead.

import { deviceStore, tabStore } from '../page/storage.js';

/** @import { Store } from '../page/storage.js' */
/**
 * @typedef {'bots' | 'lesson' | 'clock' | 'challenge'} SoloPlan A game alone. `lesson` adds bots but stays in the
 * lobby.
 */
/**
 * @typedef {object} PlayerSeat
 * @property {string} name
 * @property {string} key
 * @property {string} [token] Absent until the server has given the seat.
 * @property {string} [personKey] The key of a private link, until it has been used.
 * @property {string} [room] The room's name.
 * @property {PlayerSeat[]} [others] As stored: the browser's other people there, latest first.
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
  return { ...store.getJson('seats') };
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

/**
 * Those who have used this browser in a room, latest first.
 * @param {string} code
 * @returns {PlayerSeat[]}
 */
export function knownPeople(code) {
  const seat = read(deviceStore)[code];
  if (!seat || !('name' in seat)) return [];
  const { others = [], ...latest } = seat;
  return [latest, ...others];
}

/** Each room's code, and its latest seat, least recently used first. */
export const deviceSeats = () => Object.entries(read(deviceStore));

/**
 * @param {string} code
 * @param {PlayerSeat[]} people
 */
export function setKnownPeople(code, [latest, ...others]) {
  write(deviceStore, code, latest ? { ...latest, ...(others.length > 0 && { others }) } : null);
}

/**
 * @param {string} code
 * @param {Seat} seat
 */
export function saveSeat(code, seat) {
  write(tabStore, code, seat);
  if ('watch' in seat || seat.personKey) return;
  const known = knownPeople(code);
  if (!seat.token && known.length > 0) return;
  const others = known.filter((it) => it.token && it.key !== seat.key && it.name !== seat.name);
  setKnownPeople(code, [seat, ...others]);
}

/** @param {string} code The tab will be shown the join form. The browser still knows its person. */
export const leaveSeat = (code) => write(tabStore, code, null);

/** @param {string} code The browser forgets this tab's person, and keeps any others. */
export function forgetSeat(code) {
  const own = tabSeat(code);
  const others = (/** @type {string} */ key) => knownPeople(code).filter((it) => it.key !== key);
  if (own && 'key' in own) setKnownPeople(code, others(own.key));
  leaveSeat(code);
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

/** The key by which a locked room knows a browser that was watching, and a challenge its tries. */
export function deviceKey() {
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
