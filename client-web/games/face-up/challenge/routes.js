// The server's routes for challenges. Each is given this device's key.

import { postJson } from '../../../net/server.js';
import { deviceKey } from '../../../room/saved-seats.js';

/**
 * @import { Challenge, ChallengeRoom } from 'protocol'
 * @import { Failure } from '../../../net/server.js'
 */

/**
 * @param {string} name The key under which the response's body is returned.
 * @param {string} path
 * @param {object} [body]
 */
const post = (name, path, body) =>
  postJson(name, `/api/challenges${path}`, { ...body, key: deviceKey() });

/**
 * @param {string} replay A solo run. Asking again gives the same challenge.
 * @param {string} [name] Renames its maker.
 * @returns {Promise<{ challenge: Challenge } | Failure>}
 */
export const createChallenge = (replay, name) => post('challenge', '', { replay, name });

/**
 * @param {string} id
 * @returns {Promise<{ challenge: Challenge } | Failure>}
 */
export const findChallenge = (id) => post('challenge', `/${id}`);

/**
 * @param {string} id
 * @param {string} name
 * @returns {Promise<{ room: ChallengeRoom } | Failure>}
 */
export const beginTry = (id, name) => post('room', `/${id}/tries`, { name });

/**
 * @param {string} id
 * @param {number} line
 * @returns {Promise<{ removed: null } | Failure>}
 */
export const removeLine = (id, line) => post('removed', `/${id}/remove`, { line });
