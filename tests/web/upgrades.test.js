// The page while its server is upgraded, or is badly set up behind a proxy.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { startBalancer } from './rig/balancer.js';
import {
  enterName,
  findSuspect,
  joinRoom,
  NETWORK_ERRORS,
  sees,
  startGame,
  winRace,
} from './rig/browser.js';
import { pathOf, run } from './rig/programs.js';
import { eventually, skipWithout, startPostgres, workplace } from './rig/services.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom } = suite();

const buildOf = (page) =>
  page.evaluate(() => JSON.parse(document.documentElement.dataset.server).assets);

function countLoads(page) {
  let loads = 0;
  page.on('request', (request) => (loads += Number(request.isNavigationRequest())));
  return () => loads;
}

async function startNode(t, program, flags, options) {
  const own = ['--listen', '127.0.0.1:0', '--unlimited-from', '127.0.0.1'];
  const node = run(t, program, [...own, ...flags], options);
  const [url, port] = await node.line(/http:\/\/127\.0\.0\.1:(\d+)/);
  const build = (await fetch(url)).headers.get('photofinish-assets');
  return { url, port, build, stop: node.stop };
}

/** A copy of the server with one letter of its page changed, and so with another hash. */
async function anotherBuild(folder) {
  const program = await readFile(pathOf('photofinish-server'));
  const text = 'Board games in which the quicker player wins.';
  for (let at; (at = program.indexOf(text)) >= 0;) program.write('!', at + text.length - 1);
  const path = join(folder, 'photofinish-server');
  await writeFile(path, program, { mode: 0o755 });
  return path;
}

test('a tab left at the join form through an upgrade reloads into its seat, and only once', async (t) => {
  const { page, server, code } = await emptyRoom(t, { settings: { pause_ms: 0 } });
  await page.goto(`${server.lan}/r/${code}`);
  await page.locator('#name').waitFor();
  // The worst balancer: every question is answered by a newer build, and every load by the old one.
  let asks = 0;
  const headers = { 'photofinish-assets': '/assets/newer' };
  await page.route(`${server.lan}/`, (route) => (asks++, route.fulfill({ headers })));
  const loads = countLoads(page);
  await Promise.all([page.waitForEvent('load'), enterName(page, 'Ana')]);
  const asked = asks;
  await startGame(page);
  await winRace(page, 1);
  assert.deepEqual([loads(), asks], [1, asked]);
});

test(
  'with two builds behind a balancer, every visit gets a seat, and a game outlives the old node',
  { skip: skipWithout('initdb') },
  async (t) => {
    const pages = [];
    for (let n = 0; n < 5; n++) pages.push(await open(t, { expected: NETWORK_ERRORS }));
    const nodes = [];
    t.after(() => Promise.all(nodes.map((node) => node.stop())));
    const [flags, place] = [['--database-url', await startPostgres(t)], await workplace()];
    t.after(place.close);
    for (const program of ['photofinish-server', await anotherBuild(place.folder)])
      nodes.push(await startNode(t, program, flags));
    const [old, newer] = nodes;
    assert.notEqual(old.build, newer.build);
    const ports = [old.port];
    const site = await startBalancer(t, ports);
    const body = JSON.stringify({ game: 'face_up', settings: { pause_ms: 0 } });
    const { code } = await (await fetch(`${old.url}/api/rooms`, { method: 'POST', body })).json();

    // The host has the old page, and the old node has the room.
    const [host] = pages;
    const loads = pages.map(countLoads);
    await joinRoom(host, site.lan, code, 'Ana');
    ports.push(newer.port);
    for (const [n, page] of pages.slice(1).entries())
      await joinRoom(page, site.lan, code, `Guest ${n}`);
    await host.locator('.seat', { hasText: 'Guest 3' }).waitFor();
    await startGame(host);
    await winRace(host, 1);
    await findSuspect(host, 2);
    assert.equal(await buildOf(host), old.build);

    await old.stop();
    for (const page of pages)
      await eventually('the new page', async () => (await buildOf(page)) === newer.build);
    await winRace(pages[4], 2);
    await findSuspect(host, 3);
    assert.equal(await host.locator('.roster li').count(), 5);
    for (const count of loads) assert(count() <= 2, `${count()} loads`);
  },
);

test('under a path that the server was not told of, the page says so and the log advises', async (t) => {
  const page = await open(t, { expected: NETWORK_ERRORS });
  const place = await workplace();
  const log = [];
  const onWarning = (line) => log.push(line);
  const node = await startNode(t, 'photofinish-server', ['--data-dir', place.folder], {
    onWarning,
  });
  t.after(place.close);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.goto(node.url);
  await sees(page, 'Play with friends');
  assert(!asked.some((url) => url.includes('not-loaded')));
  assert.equal(await page.locator('[rel=manifest]').getAttribute('crossorigin'), 'use-credentials');

  await page.goto(`${(await startBalancer(t, [node.port], '/games')).lan}/r/KRTBM`);
  await sees(page, 'The page has not loaded.');
  await eventually('advice', () => log.some((line) => /"\/games".*--base-path/.test(line)));
});
