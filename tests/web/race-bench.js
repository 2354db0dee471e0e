// Races two real browsers, one with a throttled CPU: `tests/web/run races [options]`.
// Each hand presses a set time after its own page showed the clues, and they take turns to be quicker.

import { parseArgs } from 'node:util';
import { joinRoom, launch, openPage } from './rig/browser.js';
import { startProxy } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { runTool } from './rig/tool.js';

const option = (value) => ({ type: 'string', default: value });
const { values: options } = parseArgs({
  options: {
    link: option('wired'),
    throttle: option('6'),
    lead: option('20'),
    races: option('102'),
  },
});
const [throttle, lead, races] = [options.throttle, options.lead, options.races].map(Number);
const MARK = 0.95;

/** Runs in the page. The time of the paint is the browser's own, and owes nothing to `shown`. */
function hand({ side, lead }) {
  const probe = () => document.querySelector('[elementtiming]');
  let shownRace;
  // This text enters the page with the clues, so it is presented in the same frame.
  new MutationObserver(() => {
    const open = document.querySelector('.clues[data-open]');
    const race = open && document.querySelector('.progress b').textContent;
    if (race === shownRace) return;
    shownRace = race;
    probe()?.remove();
    if (!race) return;
    const text = Object.assign(document.createElement('p'), { textContent: race });
    text.setAttribute('elementtiming', race);
    text.style.cssText = 'position: fixed; top: 0; z-index: 99';
    document.body.append(text);
  }).observe(document.body, { subtree: true, attributeFilter: ['data-open'] });

  new PerformanceObserver((list) => {
    const { identifier, renderTime } = list.getEntries().at(-1);
    const race = Number(identifier);
    const features = document.querySelector('.clues[data-open]')?.ariaLabel.split(': ')[1];
    const card = [...document.querySelectorAll('.card')].find((it) =>
      it.ariaLabel.includes(features),
    );
    const at = renderTime + 500 + ((race * 137) % 300) + (race % 2 === side ? 0 : lead);
    function press() {
      while (performance.now() < at);
      card?.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
    }
    // A timer may be late, so the last moments are spent in a loop.
    setTimeout(press, at - performance.now() - 10);
  }).observe({ type: 'element' });
}

await runTool(async (t, browser, server) => {
  const second = await launch();
  t.after(() => second.close());
  const code = await server.room({ pause_ms: 1000 });
  const proxies = [await startProxy(t, server, 'wired'), await startProxy(t, server, options.link)];
  const pages = [await openPage(t, browser), await openPage(t, second)];
  const names = ['Wired', 'Slow'];
  for (const [side, page] of pages.entries()) {
    await joinRoom(page, proxies[side].lan, code, names[side]);
    await page.evaluate(hand, { side, lead });
  }
  const devtools = await pages[1].context().newCDPSession(pages[1]);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: throttle });

  const watcher = await scriptedPlayer(t, server, code);
  const ids = watcher.view.players.map(({ id }) => id);
  const verdicts = [];
  while (verdicts.length < races) {
    await pages[0].locator('.start-bar .primary').click();
    const { races_total } = await watcher.until((view) => view.phase === 'playing' && view.game);
    for (let race = 1; race <= races_total && verdicts.length < races; race++) {
      // The slower claim can join the verdict until the next race opens.
      const { last } = await watcher.until(
        ({ game, phase }) => game.races_done >= race && (game.race || phase !== 'playing') && game,
      );
      verdicts.push({ quicker: race % 2, verdict: last });
    }
  }

  console.log(
    `Chromium ${browser.version()}. Slow: ${options.link}, CPU slowed ${throttle} times.`,
  );
  for (const [side, name] of names.entries()) {
    const own = verdicts.filter(({ quicker }) => quicker === side);
    const won = own.filter(({ verdict }) => verdict.winner === ids[side]).length;
    const lanes = (verdict) => ids.map((id) => verdict.finish.find(({ player }) => player === id));
    const timed = own.map(({ verdict }) => lanes(verdict)).filter((both) => both.every(Boolean));
    const median = (figure) => timed.map(figure).sort((a, b) => a - b)[timed.length >> 1];
    const measured = median((both) => both[1 - side].reaction_ms - both[side].reaction_ms);
    console.log(
      `${name} quicker by ${lead} ms: won ${won} of ${own.length}, ` +
        `median lead measured ${measured} ms, median credit ${median((both) => both[side].credit_ms)} ms`,
    );
    if (won < MARK * own.length) process.exitCode = 1;
  }
});
