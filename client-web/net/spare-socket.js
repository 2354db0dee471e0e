// A socket that is opened before the player joins, because opening one takes three round trips.

import { server } from './server.js';

/** The server hangs up on a socket that has not joined in 8 s. */
const KEPT_MS = 6000;

/** @type {{ code: string, socket: WebSocket, since: number } | undefined} */
let spare;

/** @param {string} code */
const open = (code) =>
  new WebSocket(`${location.origin.replace(/^http/, 'ws')}${server.base}/ws/${code}`);

/** @param {string} code The wall clock is used, as it runs on while a phone sleeps. */
const fresh = (code) => (spare?.code === code && Date.now() - spare.since < KEPT_MS ? spare : null);

/** @param {string} code */
export function prepareSocket(code) {
  if (!fresh(code)) spare = { code, socket: open(code), since: Date.now() };
}

/** @param {string} code The socket may be open already. */
export function takeSocket(code) {
  const socket = fresh(code)?.socket;
  spare = undefined;
  return socket && socket.readyState <= WebSocket.OPEN ? socket : open(code);
}
