// A reverse proxy that gives each request to the next node that answers.

import { once } from 'node:events';
import { createServer, request } from 'node:http';

/** With a `prefix`, it serves only that path, and takes it off each request. */
export async function startBalancer(t, ports, prefix = '') {
  let turn = 0;
  const sockets = new Set();
  function forward(asked, body, listen, fail, tried = 0, first = turn++) {
    if (tried === ports.length) return fail();
    const { method, headers } = asked;
    const [port, path] = [ports[(first + tried) % ports.length], asked.url.slice(prefix.length)];
    const onward = request({ host: '127.0.0.1', port, path, method, headers, agent: false });
    const next = () => forward(asked, body, listen, fail, tried + 1, first);
    onward.on('error', next);
    listen(onward);
    onward.end(body);
  }
  const server = createServer(async (asked, answer) => {
    if (!asked.url.startsWith(`${prefix}/`)) return answer.writeHead(404).end();
    const relay = (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
    const body = Buffer.concat(await asked.toArray().catch(() => []));
    forward(
      asked,
      body,
      (onward) => onward.on('response', relay),
      () => answer.destroy(),
    );
  });
  server.on('upgrade', (asked, client) => {
    function join({ headers }, node, early) {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`);
      client.write(early);
      node
        .on('error', () => client.destroy())
        .pipe(client)
        .pipe(node);
      client.on('close', () => node.destroy());
    }
    const drop = () => client.destroy();
    client.on('error', drop);
    forward(asked, undefined, (onward) => onward.on('upgrade', join).on('response', drop), drop);
  });
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => (server.close(), sockets.forEach((socket) => socket.destroy())));
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}${prefix}`, lan: `http://office.test:${port}${prefix}` };
}
