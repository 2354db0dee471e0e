// Remembers seats. A tab returns to its own without asking; another tab of the browser is offered
// it, and may take a new one instead.

import { device, tab } from '../page/memory.js';

/** @import { Shelf } from '../page/memory.js' */
/** @typedef {'bots' | 'lesson' | 'clock'} Plan For somebody alone. `lesson` seats bots, and waits. */
/** @typedef {{ name: string, key: string, token?: string, plan?: Plan } | { watch: true }} Seat */

const ROOMS_KEPT = 12;

/**
 * @param {Shelf} shelf
 * @returns {Record<string, Seat | undefined>}
 */
function seats(shelf) {
  try {
    return { ...JSON.parse(shelf.get('seats') ?? '{}') };
  } catch {
    return {};
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} code
 * @param {Seat | null} seat
 */
function store(shelf, code, seat) {
  const others = Object.entries(seats(shelf)).filter(([other]) => other !== code);
  const kept = [...others.slice(-ROOMS_KEPT), ...(seat ? [[code, seat]] : [])];
  shelf.set('seats', JSON.stringify(Object.fromEntries(kept)));
}

/** @param {string} code */
export const ownSeat = (code) => seats(tab)[code];
/** @param {string} code */
export const offeredSeat = (code) => seats(device)[code];

/**
 * @param {string} code
 * @param {Seat} seat
 */
export function keepSeat(code, seat) {
  store(tab, code, seat);
  if ('token' in seat || ('key' in seat && !offeredSeat(code))) store(device, code, seat);
}

/** @param {string} code */
export function forgetSeat(code) {
  const [own, offered] = [ownSeat(code), offeredSeat(code)];
  if (own && offered && 'key' in own && 'key' in offered && own.key === offered.key) {
    store(device, code, null);
  }
  store(tab, code, null);
}

/**
 * The key is kept before the first `join` leaves, so that a lost welcome loses no seat.
 * @param {string} name
 */
export function newSeat(name) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return { name, key: Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('') };
}

/**
 * Makes the next visit to this room sit down and carry out a plan.
 * @param {string} code
 * @param {string} name
 * @param {Plan} plan
 */
export function planSolo(code, name, plan) {
  keepSeat(code, { ...newSeat(name), plan });
}

/** @param {string} code */
export function cameToLearn(code) {
  const seat = ownSeat(code);
  return seat !== undefined && 'plan' in seat && seat.plan === 'lesson';
}
