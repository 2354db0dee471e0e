// Measures the page's share of a reaction time: `tests/web/run bench [PAUSE_MS]`.

import { setTimeout as sleep } from 'node:timers/promises';
import { findSuspect, joinRoom, openPage, tap } from './rig/browser.js';
import { HARD_NAMES, scriptedPlayer } from './rig/scripted-player.js';
import { runTool } from './rig/tool.js';

/** A short pause brings each reveal while the last verdict is still being animated. */
const settings = process.argv[2] ? { pause_ms: Number(process.argv[2]) } : {};
const GAMES = 2;
const RACES = 34;
/** About the best that a person does, on clues that repeat. */
const REACTION_MS = 300;
const MARK_MS = 20;

/** Runs in the page, before any of the client's code. */
function instrument() {
  const samples = (window.samples = { paint: [], claim: [] });
  let pressed;
  addEventListener('pointerdown', (event) => (pressed = event.timeStamp), true);
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data, timeStamp }) => {
        if (!JSON.parse(data).ops?.some(({ path, value }) => path === '/game/race' && value))
          return;
        // A task posted from a frame's callback runs once that frame has been painted.
        requestAnimationFrame(() => {
          if (!document.querySelector('.clues[data-open]')) throw new Error('a frame was missed');
          const painted = () => samples.paint.push(performance.now() - timeStamp);
          scheduler.postTask(painted, { priority: 'user-blocking' });
        });
      });
    }
    send(text) {
      super.send(text);
      if (text.includes('"claim"')) samples.claim.push(performance.now() - pressed);
    }
  };
}

await runTool(async (t, browser, server) => {
  const page = await openPage(t, browser, { deviceScaleFactor: 2 });
  await page.addInitScript(instrument);
  const code = await server.room(settings);
  await joinRoom(page, server.lan, code, 'Ana');
  for (const name of HARD_NAMES) await scriptedPlayer(t, server, code, name);
  for (let game = 0; game < GAMES; game++) {
    await page.locator('.start-bar .primary').click();
    for (let race = 1; race <= RACES; race++) {
      const card = await findSuspect(page, race);
      await sleep(REACTION_MS);
      await tap(page, card);
    }
  }
  const { paint, claim } = await page.evaluate(() => window.samples);
  console.log(`Chromium ${browser.version()}`);
  for (const [name, times] of Object.entries({
    'reveal to paint': paint,
    'press to claim': claim,
  })) {
    times.sort((a, b) => a - b);
    const [median, p95] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
    console.log(
      `${name}: median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms, ${times.length} samples`,
    );
    if (median >= MARK_MS) process.exitCode = 1;
  }
});
