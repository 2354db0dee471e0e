// The server's HTTP routes, and the configuration that it wrote into the page.

/** @import { CreateRoom, GameKind, Refusal, Replay, RoomInfo } from 'protocol' */

/**
 * @typedef {{ kind: 'range', min: number, max: number, step: number }
 *   | { kind: 'flag' } | { kind: 'choice', of: string[] }} Values
 * @typedef {{ name: string, values: Values }} Setting
 */

/**
 * @type {{
 *   base: string, assets: string, protocol: number, seats: Record<GameKind, number>,
 *   imports: Record<string, string[]>,
 *   settings: Record<GameKind, Setting[]>,
 *   seat_settings: Record<GameKind, (Setting & { own: boolean })[]>
 * }}
 */
export const server = JSON.parse(document.documentElement.dataset.server ?? '');

const TIMEOUT_MS = 5000;

/** @typedef {{ failure: Refusal['code'] | 'unreachable' }} Failure */

/**
 * @param {string} code
 * @returns {Promise<{ room: RoomInfo } | Failure>}
 */
export const findRoom = (code) => fetchJson('room', `/api/rooms/${code}`, { cache: 'no-store' });

/**
 * @param {string} id
 * @returns {Promise<{ replay: Replay } | Failure>}
 */
export const findReplay = (id) => fetchJson('replay', `/api/replays/${id}`, {}, 6 * TIMEOUT_MS);

/**
 * @param {CreateRoom} room
 * @returns {ReturnType<typeof findRoom>}
 */
export const createRoom = (room) => postJson('room', '/api/rooms', room);

/** @type {(name: string, path: string, body: object) => ReturnType<typeof fetchJson>} */
export const postJson = (name, path, body) =>
  fetchJson(name, path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

/**
 * @param {string} name The key under which the response's body is returned.
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
export async function fetchJson(name, path, request, timeout = TIMEOUT_MS) {
  try {
    const signal = AbortSignal.timeout(timeout);
    const response = await fetch(server.base + path, { ...request, signal });
    const body = response.status === 204 ? null : await response.json();
    return response.ok ? { [name]: body } : { failure: body.code ?? 'unreachable' };
  } catch {
    // Also catches a proxy's error page, which is not JSON.
    return { failure: 'unreachable' };
  }
}

/**
 * Navigates without a page load, so that the tap which caused it still allows sound.
 * @param {string} path
 */
export function navigate(path) {
  history.pushState(null, '', server.base + path);
  dispatchEvent(new PopStateEvent('popstate'));
}
