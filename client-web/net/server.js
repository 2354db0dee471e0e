// What the server wrote into the page, and its HTTP routes.

/** @import { CreateRoom, GameKind, Refusal, Replay, RoomInfo } from 'protocol' */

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

/** @typedef {{ failure: Refusal['code'] | 'unreachable' }} Failure */

/**
 * @param {string} code
 * @returns {Promise<{ room: RoomInfo } | Failure>}
 */
export const findRoom = (code) => ask('room', `/api/rooms/${code}`, { cache: 'no-store' });

/**
 * @param {string} id
 * @returns {Promise<{ replay: Replay } | Failure>}
 */
export const findReplay = (id) => ask('replay', `/api/replays/${id}`, {}, 6 * PATIENCE_MS);

/**
 * @param {CreateRoom} room
 * @returns {ReturnType<typeof findRoom>}
 */
export const createRoom = (room) =>
  ask('room', '/api/rooms', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(room),
  });

/**
 * @param {string} name What the answer's body is called.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
export async function ask(name, path, request, patience = PATIENCE_MS) {
  try {
    const signal = AbortSignal.timeout(patience);
    const response = await fetch(server.base + path, { ...request, signal });
    const body = await response.json();
    return response.ok ? { [name]: body } : { failure: body.code ?? 'unreachable' };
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
