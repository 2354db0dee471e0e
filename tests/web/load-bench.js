// Measures a first visit to a room's link on slow 4G: `tests/web/run load [SLOWER]`.

import { request } from 'playwright-core';
import { launch, SCREENS } from './rig/browser.js';
import { startHttpsServer } from './rig/https.js';
import { GAME_KINDS, startServer } from './rig/programs.js';
import { freePort } from './rig/services.js';
import { startSlowLink } from './rig/slow-link.js';
import { withCleanups } from './rig/tool.js';

/** Slowing the whole link keeps its round trips as they are, and makes a busy CPU count for less. */
const SLOWER = Number(process.argv[2] ?? 1);
const SLOW_4G = { roundTripMs: 150 * SLOWER, down: 1_600_000 / SLOWER, up: 750_000 / SLOWER };
/** In round trips, over HTTPS. */
const MARKS = { 'link to name field': 9, 'link to lobby': 14 };
const TYPING_MS = 3000;
const VISITS = 5;

/** Runs in the page, before any of the client's code. Its times are dates. */
function visitor(typingMs) {
  const painted = (selector) =>
    new Promise((resolve) => {
      const look = () =>
        document.querySelector(selector)
          ? setTimeout(() => resolve(Date.now()))
          : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  window.visit = (async () => {
    const field = await painted('#name');
    const input = document.querySelector('#name');
    await new Promise((resolve) => setTimeout(resolve, typingMs));
    input.value = 'Ana';
    const joined = Date.now();
    input.form.requestSubmit();
    const lobby = await painted('.lobby');
    const answers = ['navigation', 'resource']
      .flatMap((type) => performance.getEntriesByType(type))
      .map(({ responseEnd }) => performance.timeOrigin + responseEnd);
    return { start: performance.timeOrigin, field, joined, lobby, answers };
  })();
}

async function httpsSite(t) {
  const port = await freePort();
  const link = await startSlowLink(t, port, SLOW_4G);
  const url = `https://office.test:${link.port}`;
  await startHttpsServer(t, port, url);
  const api = await request.newContext({ ignoreHTTPSErrors: true });
  t.after(() => api.dispose());
  async function room(game) {
    const answer = await api.post(`https://127.0.0.1:${port}/api/rooms`, { data: { game } });
    return (await answer.json()).code;
  }
  return { url, link, room };
}

async function plainSite(t) {
  const server = await startServer(t);
  const link = await startSlowLink(t, Number(server.port), SLOW_4G);
  return { url: `http://office.test:${link.port}`, link, room: (game) => server.room({}, game) };
}

async function visit(browser, { url, link, room }, game, typingMs) {
  const context = await browser.newContext({ ...SCREENS.phone, locale: 'fr-FR' });
  const page = await context.newPage();
  await page.addInitScript(visitor, typingMs);
  await page.goto(`${url}/r/${await room(game)}`, { waitUntil: 'commit' });
  const { start, field, joined, lobby, answers } = await page.evaluate(() => window.visit);
  await context.close();
  const between = (from, to) => ({
    requests: answers.filter((at) => at >= from && at <= to).length,
    KiB: Math.round(link.bytesBetween(from, to) / 1024),
    'round trips': Number(((to - from) / SLOW_4G.roundTripMs).toFixed(1)),
  });
  return typingMs
    ? { [`Join to lobby, after ${typingMs / 1000} s`]: between(joined, lobby) }
    : { 'link to name field': between(start, field), 'link to lobby': between(start, lobby) };
}

await withCleanups(async (t) => {
  // Accepting the test certificate page by page would cost each connection a second handshake.
  const browser = await launch('--ignore-certificate-errors');
  t.after(() => browser.close());
  const rows = [];
  for (const [over, start] of Object.entries({ HTTPS: httpsSite, HTTP: plainSite })) {
    const site = await start(t);
    for (const game of GAME_KINDS) {
      // This visit also has the server compress its files.
      const typed = await visit(browser, site, game, TYPING_MS);
      const visits = [];
      while (visits.length < VISITS) visits.push(await visit(browser, site, game, 0));
      for (const [step, mark] of Object.entries(MARKS)) {
        const all = visits
          .map((it) => it[step])
          .sort((a, b) => a['round trips'] - b['round trips']);
        const median = all[Math.floor(VISITS / 2)];
        rows.push({ over, game, step, ...median, ...(over === 'HTTPS' && { mark }) });
      }
      for (const [step, figures] of Object.entries(typed))
        rows.push({ over, game, step, ...figures });
    }
  }
  console.log(`Chromium ${browser.version()}`);
  console.table(rows);
  for (const { game, step } of rows.filter((row) => row['round trips'] > row.mark)) {
    console.error(`Missed: ${game}, ${step}.`);
    process.exitCode = 1;
  }
});
