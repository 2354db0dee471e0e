// Photographs Dr. Shark all at once, against bots:
// node tools/together-screenshots.js FOLDER [fr] [SPIES] [ROUNDS]

import { join } from 'node:path';
import { joinRoom, openPage, TV } from '../rig/browser.js';
import { circle, hire, moveTo, press, rub, stopSearch } from '../rig/dr-shark.js';
import { trackView } from '../rig/observe.js';
import { runTool } from '../rig/tool.js';

const [folder = 'screenshots', locale = 'en', spies = '4', rounds = '5'] = process.argv.slice(2);

await runTool(async (t, browser, server) => {
  const open = (options) => openPage(t, browser, { locale, reducedMotion: 'reduce', ...options });
  const [page, tv] = [await open(), await open(TV)];
  const live = trackView(page);
  const taken = new Set();
  async function shoot(name, fullPage = false) {
    if (taken.has(name)) return;
    taken.add(name);
    const path = (screen) => join(folder, `${name}-${screen}-${locale}.png`);
    await page.screenshot({ path: path('phone'), fullPage });
    await tv.screenshot({ path: path('tv') });
  }
  const own = () => live.view.game.together.divers.find(({ spy }) => spy === live.view.me.id);
  const can = (move) => live.view.me.game?.can.includes(move);
  const isOver = () => live.view.phase === 'finished';
  /** Makes a move, and waits until it has changed the search, or what may be done next. */
  async function act(move) {
    const state = () => JSON.stringify([own(), live.view.me.game.can]);
    const before = state();
    await move();
    await live.until(() => state() !== before);
  }

  async function search() {
    const { sector, kept, handful, sorted } = own().search;
    const unsorted = handful.find(({ handle }) => !sorted.includes(handle));
    if (sector === 'e') {
      await shoot('heap');
      return act(() =>
        press(page, '.heap-pieces button:not(:has([aria-label^=Shark], [aria-label^=Requin]))'),
      );
    }
    if (can('grab')) return (await shoot('scoop'), act(() => press(page, '.grab')));
    if (can('sort'))
      return act(() => press(page, `.pile[data-category=${unsorted.piece.category}] .drop`));
    if (can('pick')) {
      await shoot('pick');
      const [handle] = live.view.me.game.picks;
      return act(() => press(page, `.pile-pieces button[data-key="${handle}"]`));
    }
    const lift = await rub(page, 'button.pad', circle(0.27, 30), { lift: false });
    await shoot(`blind-${kept.length}`);
    await lift();
    if (can('surface'))
      await act(() => (kept.length < 2 ? press(page, '.pull') : stopSearch(page)));
  }

  const settings = { pace: 'together', think_s: 0, rounds: Number(rounds) };
  const code = await server.room(settings, 'dr_shark');
  await joinRoom(page, server.lan, code, 'Camille');
  await tv.goto(`${server.lan}/tv/${code}`);
  for (let seats = 2; seats <= spies; seats++) {
    await press(page, '.add-bot button:nth-of-type(2):not([data-unsettled])');
    await page
      .locator('.seats .seat')
      .nth(seats - 1)
      .waitFor();
  }
  await shoot('lobby', true);
  await press(page, '.start-bar .primary');
  await page.locator('.dr-shark').waitFor();

  while (!isOver()) {
    const { round, together } = live.view.game;
    const before = JSON.stringify(live.view.game);
    if (can('move')) {
      await page.locator('.lane[data-look=open]').first().waitFor();
      await shoot(own().lost ? 'lost' : `choose-${round}`);
      const free = live.view.me.game.spaces.map(({ sector }) => sector);
      const wished = 'adbec'[(round - 1) % 5];
      await act(() => moveTo(page, free.includes(wished) ? wished : free[0]));
    } else if (can('decline')) await act(() => hire(page, { pause: shoot }));
    else if (can('surface')) await search();
    else {
      const isDiving = together.divers.some((diver) => diver.search);
      await shoot(own().surfaced ? `surfaced-${round}` : isDiving ? 'countdown' : 'waiting');
      await live.until(({ game }) => JSON.stringify(game) !== before);
    }
  }
  await page.locator('.shark-results').waitFor();
  await shoot('results', true);
});
