// Asks about the room in the address. The page runs this alone, while its other files are on their way.

import { parseCode } from './room-code.js';
import { findRoom, server } from './server.js';

/** @returns The code of a room's link: null if it is malformed, undefined at any other address. */
export function linkedCode() {
  const path = location.pathname.slice(server.base.length);
  return path.startsWith('/r/') ? (parseCode(path.slice(3)) ?? parseCode(path)) : undefined;
}

const firstCode = linkedCode();
let firstAnswer = firstCode ? findRoom(firstCode) : null;

/** @type {typeof findRoom} The first call takes the answer that is already on its way. */
export function findLinkedRoom(code) {
  const answer = (code === firstCode && firstAnswer) || findRoom(code);
  firstAnswer = null;
  return answer;
}
