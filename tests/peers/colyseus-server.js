// A Colyseus server with one kind of room: four seats, a claim, and a patch at once after each claim.

import { Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { SEATS, claim, emptyBoard } from './board.js';

/** Timed patches are not needed. With none at all, Colyseus runs a clock at 60 Hz for each room. */
const RARE_PATCHES_MS = 1000;

const Board = schema(
  {
    changes: t.uint32(),
    holders: t.array('int8'),
    clues: t.array('uint8'),
    scores: t.array('uint16'),
  },
  'Board',
);

class BoardRoom extends Room {
  maxClients = SEATS;

  onCreate() {
    this.patchRate = RARE_PATCHES_MS;
    this.state = new Board(emptyBoard());
    // Otherwise the first patch would repeat what the first full state holds.
    this.broadcastPatch();
    this.onMessage('claim', (client, card) => {
      if (claim(this.state, client.userData.seat, card)) this.broadcastPatch();
    });
  }

  onJoin(client) {
    client.userData = { seat: this.clients.indexOf(client) };
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('board', BoardRoom);
await server.listen(0, '127.0.0.1');
console.log(`http://127.0.0.1:${transport.server.address().port}`);
