// A TCP proxy on loopback with a delay and a bandwidth, which all of its connections share.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const PACKET_BYTES = 1400;

/** One direction of the link. Returns a function that queues bytes, and calls back when they arrive. */
function direction(delayMs, bitsPerSecond) {
  const queue = [];
  let freeAt = 0;
  function deliver() {
    while (queue[0]?.at <= performance.now()) queue.shift().arrive();
    if (queue.length > 0) setTimeout(deliver, queue[0].at - performance.now());
  }
  return (bytes, arrive) => {
    freeAt = Math.max(freeAt, performance.now()) + (bytes * 8000) / bitsPerSecond;
    if (queue.push({ at: freeAt + delayMs, arrive }) === 1) setTimeout(deliver, delayMs);
  };
}

function carry(from, to, send, onArrival) {
  from.on('data', (data) => {
    for (let at = 0; at < data.length; at += PACKET_BYTES) {
      const packet = data.subarray(at, at + PACKET_BYTES);
      send(packet.length, () => (to.write(packet), onArrival?.(packet.length)));
    }
  });
  from.on('close', () => send(0, () => to.destroy())).on('error', () => {});
}

/** It loses nothing, and has no slow start. */
export async function startSlowLink(t, port, { roundTripMs, down, up }) {
  const [sendUp, sendDown] = [up, down].map((rate) => direction(roundTripMs / 2, rate));
  const [sockets, arrivals] = [[], []];
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: '127.0.0.1', noDelay: true });
    sockets.push(client, server);
    // Loopback connects at once, so the client's first bytes wait for TCP's handshake here.
    client.pause();
    sendUp(0, () => sendDown(0, () => client.resume()));
    carry(client, server, sendUp);
    carry(server, client, sendDown, (bytes) => arrivals.push({ at: Date.now(), bytes }));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => (proxy.close(), sockets.forEach((socket) => socket.destroy())));
  return {
    port: proxy.address().port,
    /** What reached the client between two dates. */
    bytesBetween: (from, to) =>
      arrivals.reduce((sum, { at, bytes }) => sum + (at >= from && at <= to ? bytes : 0), 0),
  };
}
