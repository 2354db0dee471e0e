// Starts Firefox and WebKit. Each gives the same operations: `go`, `call`, `act`, `resize` and `picture`.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import WebSocket from 'ws';
import { DEADLINE_MS } from './programs.js';
import { env, eventually, freePort, installed, skipWithout, workplace } from './services.js';

const START_MS = 3 * DEADLINE_MS;
const FIREFOX = installed('firefox-esr') || !installed('firefox') ? 'firefox-esr' : 'firefox';

/** Firefox's own traffic: telemetry, updates, studies, block lists and checks of the network. */
const QUIET = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.startup.page': 0,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
};

/** A home folder for a browser, and a proxy that hangs up on whatever is not for loopback. */
async function enclosure(t, beforeClosing) {
  const place = await workplace();
  const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  t.after(async () => {
    await beforeClosing().catch(() => {});
    proxy.close();
    await place.close();
  });
  const { port } = proxy.address();
  const address = `http://127.0.0.1:${port}`;
  const own = { PATH: env.PATH, HOME: place.folder, LANG: 'C.UTF-8' };
  const proxies = { http_proxy: address, https_proxy: address, no_proxy: '127.0.0.1' };
  return { ...place, proxyPort: port, env: { ...own, ...proxies } };
}

/** Over WebDriver BiDi. */
async function firefox(t) {
  const place = await enclosure(t, async () => socket.terminate());
  const prefs = {
    ...QUIET,
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': place.proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': place.proxyPort,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
  };
  const line = (pair) => `user_pref(${pair.map((it) => JSON.stringify(it))});\n`;
  await writeFile(join(place.folder, 'user.js'), Object.entries(prefs).map(line).join(''));
  const port = await freePort();
  const flags = ['--headless', '--no-remote', '--profile', place.folder];
  place.start(FIREFOX, [...flags, `--remote-debugging-port=${port}`], { env: place.env });
  async function connect() {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await once(socket, 'open');
    return socket;
  }
  const socket = await eventually('Firefox', connect, START_MS);
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    socket.emit(`answer ${message.id}`, message);
  });
  let lastId = 0;
  async function ask(method, params) {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const signal = AbortSignal.timeout(START_MS);
    const [{ result, message }] = await once(socket, `answer ${lastId}`, { signal });
    return result ?? assert.fail(`${method}: ${message}`);
  }
  await ask('session.new', { capabilities: {} });
  const { context } = await ask('browsingContext.create', { type: 'tab' });
  return {
    go: (url) => ask('browsingContext.navigate', { context, url, wait: 'complete' }),
    async call(expression) {
      const params = { expression, target: { context }, awaitPromise: true };
      const { result, exceptionDetails } = await ask('script.evaluate', params);
      return result ? result.value : assert.fail(exceptionDetails.text);
    },
    act: (actions) => ask('input.performActions', { context, actions }),
    resize: (viewport) => ask('browsingContext.setViewport', { context, viewport }),
    picture: async () => (await ask('browsingContext.captureScreenshot', { context })).data,
  };
}

/** WebKitGTK, over classic WebDriver. It needs a display. */
async function webkit(t, { photographed }) {
  const place = await enclosure(t, () => ask('DELETE', ''));
  const screen = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '2000x1300x24'];
  const display = place.start('Xvfb', screen, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(createInterface(display.stdout), 'line');
  const port = await freePort();
  // With no GPU, compositing is slow. Without it, the driver never returns a wide picture.
  const drawing = photographed ? {} : { WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  place.start('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], {
    env: { ...place.env, ...drawing, NO_AT_BRIDGE: '1', DISPLAY: `:${number}` },
  });
  let url = `http://127.0.0.1:${port}`;
  async function ask(method, path, body) {
    const signal = AbortSignal.timeout(START_MS);
    const answer = await fetch(url + path, { method, body: JSON.stringify(body), signal }).catch(
      (error) => assert.fail(`${path} ${JSON.stringify(body)}: ${error}`),
    );
    const { value } = await answer.json();
    return answer.ok ? value : assert.fail(`${path}: ${value.error} ${value.message}`);
  }
  await eventually('WebKitWebDriver', () => ask('GET', '/status'), START_MS);
  const { sessionId } = await ask('POST', '/session', { capabilities: {} });
  url += `/session/${sessionId}`;
  const call = (code) => ask('POST', '/execute/sync', { script: `return ${code}`, args: [] });
  const toolbar = await call('outerHeight - innerHeight');
  return {
    go: (url) => ask('POST', '/url', { url }),
    call,
    act: (actions) => ask('POST', '/actions', { actions }),
    resize: ({ width, height }) => ask('POST', '/window/rect', { width, height: height + toolbar }),
    picture: () => ask('GET', '/screenshot'),
  };
}

export const ENGINES = {
  Firefox: { start: firefox, skip: () => skipWithout(FIREFOX) },
  WebKit: { start: webkit, skip: () => skipWithout('WebKitWebDriver', 'Xvfb') },
};
