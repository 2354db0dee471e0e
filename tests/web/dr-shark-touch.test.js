// Dr. Shark's search by touch, with a finger, a mouse and keys, and its layout.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertAccessible, button, joinRoom, SCREENS, sees, startGame, TV } from './rig/browser.js';
import { circle, press, readyToDive, rub, shows, uncovered } from './rig/dr-shark.js';
import { boxes, overlap, trackDownloads, watchFor } from './rig/observe.js';
import { startServer } from './rig/programs.js';
import { HARD_NAMES } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open } = suite();

describe('touch', { concurrency: 2 }, () => {
  test('a finger uncovers a patch that fades, is heard and felt, and moves nothing else', async (t) => {
    const page = await open(t, { locale: 'fr-FR' });
    const assertWithinBudget = trackDownloads(t, page);
    await page.addInitScript(() => {
      window.felt = { buzzes: 0, hisses: 0 };
      navigator.vibrate = () => ++window.felt.buzzes;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () {
        window.felt.hisses++;
        start.call(this);
      };
    });
    const { bob } = await readyToDive(t, page, 'a');
    await press(page, '.dive');
    await page.locator('button.pad').first().waitFor();
    assert.equal(await page.evaluate(uncovered), 0);
    assert.equal(await page.locator('.pad').first().getAttribute('aria-label'), 'Pièce 1');

    const lift = await rub(page, '.pad', [[0.5, 0.5]], { lift: false });
    const dab = await shows(page, (share) => share > 0);
    assert(dab > 0.04 && dab < 0.07, `a dab shows ${dab} of the window`);
    await lift();
    await shows(page, (share) => share === 0);

    await page.evaluate(() => (window.felt.buzzes = 0));
    await rub(page, '.pad', [...circle(0.3, 30), [0.5, 0.5], [0.5, 3], [0.5, -3]]);
    const { buzzes, hisses } = await page.evaluate(() => window.felt);
    assert(buzzes > 0 && hisses === 1, `${buzzes} buzzes, ${hisses} hisses`);
    const pageState = () => [
      scrollY,
      document.querySelector('.panel-area').scrollTop,
      visualViewport.scale,
      String(getSelection()),
    ];
    assert.deepEqual(await page.evaluate(pageState), [0, 0, 1, '']);
    assert.deepEqual(bob.view.game.search.kept, []);
    await assertWithinBudget();
  });

  test('neither a scribble nor drumming moves the patch faster than 2.5 windows a second', async (t) => {
    const page = await open(t);
    await page.goto((await startServer(t)).lan);
    const reached = await page.evaluate(async () => {
      const { assets } = JSON.parse(document.documentElement.dataset.server);
      const { Fingertip } = await import(`${assets}/games/dr-shark/touch/fingertip.js`);
      const tip = new Fingertip();
      tip.press({ x: 0.1, y: 0.5 }, 0);
      tip.aim({ x: 0.9, y: 0.5 });
      const rubbed = tip.advance(100).at(-1);
      tip.lift(100);
      tip.press({ x: 0.9, y: 0.5 }, 140);
      return [rubbed, tip.at].map(({ x }) => x.toFixed(2));
    });
    assert.deepEqual(reached, ['0.35', '0.45']);
  });

  test('keys alone dive, rub, stir and pull, and a pause hides the pool', async (t) => {
    const page = await open(t, SCREENS.desktop);
    const { bob } = await readyToDive(t, page, 'b');
    await page.keyboard.press('Enter');
    await page.locator('button.pad').first().waitFor();
    await page.keyboard.press('3');
    await page.keyboard.down('ArrowLeft');
    await shows(page, (share) => share > 0.08);
    await page.keyboard.up('ArrowLeft');
    await button(page, 'Pause').click();
    await page.locator('.covered').waitFor();
    await button(page, 'Resume').click();
    await page.locator('button.pad').first().waitFor();

    const [first] = bob.view.game.search.reach;
    const settling = await watchFor(page, '.stir[data-waiting]');
    await page.keyboard.press('0');
    await settling();
    const { reach } = await bob.until(({ game }) => game.search.reach[0] !== first && game.search);
    const before = [...reach];
    await page.locator('.pad[aria-pressed=true]').waitFor({ state: 'detached' });
    await page.keyboard.press('5');
    // This may well come within 800 ms of the stir. It must wait, and not be lost.
    await page.keyboard.press('Enter');
    const bitten = ({ news }) =>
      news.some(({ spy, story }) => spy !== bob.id && story.ending === 'shark');
    await bob.until(({ game }) => bitten(game) || game.search?.kept.length === 1);
    const { game } = bob.view;
    if (bitten(game)) return;
    assert.deepEqual(
      game.search.reach.map((handle, pad) => handle === before[pad]),
      [true, true, true, true, false, true],
    );
    await page.locator('.aid [data-used][data-kept]').waitFor();
  });

  test('with six spies, a clear search fits every screen and names its pieces', async (t) => {
    const page = await open(t, { locale: 'fr-FR', reducedMotion: 'reduce' });
    await readyToDive(t, page, 'c', { touch: 'clear' }, HARD_NAMES.slice(0, 5));
    async function assertFits(selector, count) {
      for (const { viewport } of [...Object.values(SCREENS), TV]) {
        await page.setViewportSize(viewport);
        const parts = await boxes(page, selector);
        const misplaced = (a) =>
          a.left < 0 ||
          a.top < 0 ||
          a.right > viewport.width ||
          a.bottom > viewport.height ||
          a.height < 36 ||
          parts.some((b) => a !== b && overlap(a, b));
        assert.equal(parts.length, count);
        assert.deepEqual(parts.filter(misplaced), [], JSON.stringify(viewport));
      }
    }
    await assertFits('.turn-bar, .lane, .dive, .dossiers', 8);
    await press(page, '.dive');
    await press(page, 'button.pad');
    await assertFits('.turn-bar, .aid li, .touch-window, .pad, .moves button', 1 + 5 + 1 + 6 + 3);
    const feel = await page.locator('.caption').textContent();
    assert.match(feel, /^(lisse|quadrillé|doux|crocodile|rugueux), (creux|bosse|pointe)/);
    assert.equal(await page.locator('.pad').first().getAttribute('aria-label'), `Pièce 1, ${feel}`);
    assert((await page.evaluate(uncovered)) > 0.2);
  });

  test('the CLAP is shown as news, and a watcher’s screen follows views that jump either way', async (t) => {
    const page = await open(t);
    const { bob } = await readyToDive(t, page, 'a', { search_s: 1, rounds: 2 });
    const copyWhen = (check) => bob.until((view) => check(view.game) && structuredClone(view));
    const early = await copyWhen(({ turn }) => turn.task === 'dive');
    const [diving, clapped] = await Promise.all([
      copyWhen(({ search }) => search),
      copyWhen(({ news }) => news.at(-1)?.spy === early.game.turn.spy),
      press(page, '.dive'),
    ]);

    const seen = await page.evaluate(
      async (views) => {
        const { assets } = JSON.parse(document.documentElement.dataset.server);
        const { mount } = await import(`${assets}/games/dr-shark/index.js`);
        const life = new AbortController();
        const now = () => views[1].game.turn.until - 600;
        const screen = mount({ you: null, send: () => false, now, closed: life.signal });
        const read = (selector) => screen.element.querySelector(selector)?.textContent ?? null;
        screen.update({ ...views[0], me: null });
        // The screen draws once its pace has loaded.
        while (read('.panel > *') === null) await new Promise(requestAnimationFrame);
        const states = [0, 1, 2, 1, 0].map((at) => {
          screen.update({ ...views[at], me: null });
          return [
            screen.element.querySelector('.panel > *').className,
            read('.news-title'),
            read('.timer'),
          ];
        });
        life.abort();
        return states;
      },
      [early, diving, clapped],
    );
    const [pool, search] = [
      ['pool', null, ''],
      ['blind-watch', null, '1'],
    ];
    assert.deepEqual(seen, [pool, search, ['pool', 'CLAP!', ''], search, pool]);
  });

  test('the lobby teaches every shape and texture, and offers a short game', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce' });
    const server = await startServer(t);
    await page.goto(server.lan);
    await page.locator('.shark-preview').waitFor();
    await joinRoom(page, server.lan, await server.room({}, 'dr_shark'), 'Ana');
    const answer = page.waitForResponse(/practice/);
    await press(page, '.practice > button');
    const { pieces } = await (await answer).json();
    await sees(page, 'Piece 1 of 8');
    await press(page, `[data-answer=${pieces[0].words.texture === 'soft' ? 'grid' : 'soft'}]`);
    await sees(page, 'Not that texture.');
    for (const [at, { words }] of pieces.entries()) {
      if (at > 0) await press(page, '.practice > button');
      for (const value of Object.values(words)) await press(page, `[data-answer=${value}]`);
    }
    await sees(page, '7 of 8 at the first try.');

    const short = page.getByRole('button', { name: /^Play a short game: [56] rounds/ });
    const [rounds] = /\d rounds/.exec(await short.textContent());
    await short.click();
    await page.getByRole('heading', { name: `${rounds}, about` }).waitFor();
    await page.locator('.settings summary').first().click();
    await page.locator('#rounds').fill('0');
    await page.getByRole('heading', { name: '10 rounds, about' }).waitFor();
    await assertAccessible(page);
  });

  test('against bots, a newcomer is offered the practice dive, and then no longer', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce' });
    const server = await startServer(t);
    async function againstBots() {
      await page.goto(server.lan);
      await button(page, 'Play against bots').last().click();
    }
    await againstBots();
    await sees(page, '3/6');
    await page.reload();
    await sees(page, '3/6');
    const [offer] = await boxes(page, '.practice > button');
    const [start] = await boxes(page, '.start-bar');
    assert(offer.top > 0 && offer.bottom <= start.top, 'the offer needs no scrolling');
    await startGame(page);
    await page.locator('.dr-shark .dossier').nth(2).waitFor();
    assert.equal(await page.locator('.dr-shark .dossier').count(), 3);

    await againstBots();
    await page.locator('.dr-shark .dossier').nth(2).waitFor();
  });
});
