// Photographs every phase of Dr. Shark: node tools/dr-shark-screenshots.js FOLDER [fr] [SPIES]

import { join } from 'node:path';
import { joinRoom, openPage, SCREENS, TV } from '../rig/browser.js';
import { autoplay, circle, playToEnd, press, rub } from '../rig/dr-shark.js';
import { HARD_NAMES, scriptedPlayer } from '../rig/scripted-player.js';
import { runTool } from '../rig/tool.js';

const [folder = 'screenshots', locale = 'en', spies = '2'] = process.argv.slice(2);
const { phone, landscape, desktop } = SCREENS;

await runTool(async (t, browser, server) => {
  const open = (options) => openPage(t, browser, { locale, reducedMotion: 'reduce', ...options });
  const [page, tv] = [await open(), await open(TV)];
  const taken = new Set();
  const save = (page, name, fullPage) =>
    page.screenshot({ path: join(folder, `${name}-${locale}.png`), fullPage });
  async function shoot(name, fullPage = false) {
    if (taken.has(name)) return;
    taken.add(name);
    for (const [size, { viewport }] of Object.entries({ desktop, landscape, phone })) {
      await page.setViewportSize(viewport);
      await save(page, `${name}-${size}`, fullPage);
    }
    if (!fullPage) await save(tv, `${name}-tv`);
  }

  await page.goto(server.lan);
  await page.locator('.shark-preview').waitFor();
  await shoot('home', true);
  const code = await server.room({ search_s: 120, think_s: 0, rounds: 7 }, 'dr_shark');
  await joinRoom(page, server.lan, code, 'Camille');
  for (const name of HARD_NAMES.slice(0, spies - 1))
    autoplay(await scriptedPlayer(t, server, code, name));
  await tv.goto(`${server.lan}/r/${code}`);
  await press(tv, '.link');
  await press(page, '.practice > button');
  await rub(page, '.practice-pool:not([hidden]) .pad', circle(0.27, 50));
  await save(page, 'practice');
  await page.locator('.seat-settings summary').click();
  await shoot('lobby', true);
  await press(page, '.start-bar .primary');
  await page.locator('.dr-shark').waitFor();

  const watcher = await scriptedPlayer(t, server, code, null);
  const tour = [...'adbecd'];
  await playToEnd({ Camille: page }, watcher, {
    wished: ['paoletta', 'babanipoulos'],
    sector: (free, task) =>
      task === 'move' &&
      tour
        .splice(
          tour.findIndex((it) => free.includes(it)),
          1,
        )
        .find((it) => free.includes(it)),
    async pause(step) {
      if (step.startsWith('their') || step === 'search') return;
      const { round, news } = watcher.view.game;
      const story = news.at(-1)?.story;
      if (step.startsWith('blind')) {
        const lift = await rub(page, 'button.pad', circle(0.27, 60, 1.2), { lift: false });
        await save(page, `rubbing-${step}`);
        await lift();
      }
      if (step === 'service' || step === 'move') await save(page, `news-${story?.ending}-${step}`);
      if (step === 'move') await page.keyboard.press('Escape');
      if (step !== 'service') await shoot(step === 'move' && round > 5 ? 'late-move' : step);
    },
  });
  await page.locator('.shark-results').waitFor();
  await shoot('results', true);
});
