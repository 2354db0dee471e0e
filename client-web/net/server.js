// What the server wrote into the page, and its HTTP routes.

/** @import { CreateRoom, GameKind, Refusal, RoomInfo } from 'protocol' */

/**
 * @typedef {{ kind: 'range', min: number, max: number, step: number }
 *   | { kind: 'flag' } | { kind: 'choice', of: string[] }} Values
 * @typedef {{ name: string, values: Values }} Setting
 */

/**
 * @type {{
 *   base: string, assets: string, protocol: number, seats: number,
 *   settings: Record<GameKind, Setting[]>,
 *   seat_settings: Record<GameKind, (Setting & { own: boolean })[]>
 * }}
 */
export const server = JSON.parse(document.documentElement.dataset.server ?? '');

const PATIENCE_MS = 5000;

/** @typedef {{ room: RoomInfo } | { failure: Refusal['code'] | 'unreachable' }} Answer */

/** @param {string} code */
export const findRoom = (code) => ask(`/api/rooms/${code}`, { cache: 'no-store' });

/** @param {CreateRoom} room */
export const createRoom = (room) =>
  ask('/api/rooms', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(room),
  });

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<Answer>}
 */
async function ask(path, request) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(server.base + path, { ...request, signal });
    const body = await response.json();
    return response.ok ? { room: body } : { failure: body.code ?? 'unreachable' };
  } catch {
    // A proxy's own error page ends here too, as it is not JSON.
    return { failure: 'unreachable' };
  }
}

/** @param {string} code */
export const socketUrl = (code) =>
  `${location.origin.replace(/^http/, 'ws')}${server.base}/ws/${code}`;

/**
 * Moves within the page, so that the tap which led there still allows sound.
 * @param {string} path
 */
export function go(path) {
  history.pushState(null, '', server.base + path);
  dispatchEvent(new PopStateEvent('popstate'));
}
