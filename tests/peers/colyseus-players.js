// The players of `colyseus-server.js`, on Colyseus's own client. Arguments: URL ROOMS PACE_MS.
//
// It prints how many rooms are seated so far, and then claims in open loop. It answers each line of
// its input with one of JSON: `tally` with what has happened since the last, and `stop` with the
// number of players whose board is wrong.

import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { SEATS, claim, emptyBoard, nextClaim } from './board.js';

// Without Node's own WebSocket the client takes `ws`, which is quicker.
delete globalThis.WebSocket;
const { Client } = await import('@colyseus/sdk');

const LAST_PATCHES_MS = 10_000;

const client = new Client(process.argv[2]);
const [roomCount, paceMs] = process.argv.slice(3).map(Number);
const emptyTally = () => ({ races: 0, latencies_ms: [], patch_bytes: 0 });
let tally = emptyTally();

/** Counts the patches that reach a seat, once the client's own listener has applied each. */
function follow(seat, claimedAt) {
  let applied = 0;
  seat.connection.transport.ws.on('message', (data) => {
    if (applied < seat.state.changes) tally.patch_bytes += data.byteLength;
    while (applied < seat.state.changes)
      tally.latencies_ms.push(performance.now() - claimedAt[applied++]);
  });
}

async function seatRoom() {
  const room = { seats: [], model: emptyBoard(), claimedAt: [] };
  while (room.seats.length < SEATS) {
    const [host] = room.seats;
    const seat = await (host ? client.joinById(host.roomId) : client.create('board'));
    seat.reconnection.enabled = false;
    if (!seat.state?.holders?.length) await new Promise((told) => seat.onStateChange.once(told));
    follow(seat, room.claimedAt);
    room.seats.push(seat);
  }
  return room;
}

function sendClaim({ seats, model, claimedAt }) {
  const { seat, card } = nextClaim(model);
  claim(model, seat, card);
  claimedAt.push(performance.now());
  seats[seat].send('claim', card);
  tally.races += 1;
}

/** The rooms take turns, so that their claims are spread evenly over the pace. */
function startClaiming(rooms) {
  const began = performance.now();
  let sent = 0;
  return setInterval(() => {
    const due = ((performance.now() - began) / paceMs) * rooms.length;
    while (sent < due) sendClaim(rooms[sent++ % rooms.length]);
  }, 1);
}

async function wrongBoards(rooms) {
  const giveUp = performance.now() + LAST_PATCHES_MS;
  const isBehind = ({ seats, model }) => seats.some(({ state }) => state.changes < model.changes);
  while (rooms.some(isBehind) && performance.now() < giveUp) await sleep(10);
  const wrong = ({ seats, model }) =>
    seats.filter(({ state }) => !isDeepStrictEqual(state.toJSON(), model));
  return rooms.flatMap(wrong).length;
}

const rooms = [];
while (rooms.length < roomCount) console.log(rooms.push(await seatRoom()));
const claiming = startClaiming(rooms);
for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'stop') {
    clearInterval(claiming);
    console.log(await wrongBoards(rooms));
  } else {
    console.log(JSON.stringify(tally));
    tally = emptyTally();
  }
}
process.exit();
