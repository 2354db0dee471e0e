// What a browser stores: its solo times and its seats.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { button, joinRoom, NETWORK_ERRORS, sees, winRace } from './rig/browser.js';
import { startServer } from './rig/programs.js';
import { scriptedPlayer } from './rig/scripted-player.js';
import { suite } from './rig/suite.js';

const { open, emptyRoom, roomOfTwo } = suite();
const stored = (page, name) =>
  page.evaluate((name) => JSON.parse(localStorage.getItem(`photofinish.${name}`)), name);

/** Checks from a new tab, which has no session storage. */
async function assertOffered(page, server, code) {
  const tab = await page.context().newPage();
  await tab.goto(`${server.lan}/r/${code}`);
  await tab.getByRole('button', { name: /^Continue as .?Ana/ }).click();
  await tab.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
}

describe('a time against the clock', { concurrency: 2 }, () => {
  async function runAgainstClock(t, page) {
    await page.goto((await startServer(t)).lan);
    await button(page, 'Against the clock').click();
    for (let race = 1; race <= 34; race++) await winRace(page, race);
  }

  test('is kept when the player goes Back before the results are drawn', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce' });
    await page.addInitScript(() => {
      window.WebSocket = class extends WebSocket {
        constructor(url) {
          super(url);
          this.addEventListener('message', ({ data }) => {
            if (data.includes('"finished"')) history.back();
          });
        }
      };
    });
    await runAgainstClock(t, page);
    await button(page, 'Against the clock').waitFor();
    const [run, ...others] = await stored(page, 'bests');
    assert(run.ms > 0 && run.replay);
    assert.deepEqual(others, []);
  });

  test('is kept when the link fails across the end', async (t) => {
    const page = await open(t, { reducedMotion: 'reduce', expected: NETWORK_ERRORS });
    let welcome;
    await page.routeWebSocket(/ws/, (socket) => {
      socket.connectToServer().onMessage((text) => {
        const message = JSON.parse(text);
        if (message.type === 'welcome') welcome = message;
        if (message.type === 'patch' && text.includes('"finished"')) socket.close();
        else socket.send(text);
      });
    });
    await runAgainstClock(t, page);
    await sees(page, 'First time set');
    const { replay, game } = welcome.view;
    const kept = async () => (await stored(page, 'bests')).map((run) => [run.replay, run.ms]);
    assert.deepEqual(await kept(), [[replay, game.detectives[0].total_ms]]);
    await page.reload();
    await sees(page, 'First time set');
    assert.equal((await kept()).length, 1);
  });
});

test('no number of solo games, or of rooms looked at, pushes out a seat in a shared room', async (t) => {
  const { server, code, page } = await roomOfTwo(t);
  await page.goto(server.lan);
  for (let game = 0; game < 13; game++) {
    await button(page, game % 2 ? 'Against the clock' : 'Play against bots')
      .first()
      .click();
    await page.locator('.playing .board').waitFor();
    await page.goBack();
    await sees(page, 'Go back again');
    await page.goBack();
  }
  const kept = await page.evaluate(async () => {
    const { assets } = JSON.parse(document.documentElement.dataset.server);
    const { saveSeat, newSeat } = await import(`${assets}/room/saved-seats.js`);
    for (let n = 0; n < 600; n++) {
      saveSeat(`solo${n}`, { ...newSeat('Ana'), token: 'token', plan: 'bots' });
      saveSeat(`empty${n}`, { ...newSeat('Ana'), token: 'token' });
      saveSeat(`asked${n}`, newSeat('Ana'));
      saveSeat(`watched${n}`, { watch: true });
      if (n < 499) saveSeat(`shared${n}`, { ...newSeat('Ana'), token: 'token', alone: false });
    }
    return Object.keys(JSON.parse(localStorage.getItem('photofinish.seats')));
  });
  assert.equal(kept.length, 500 + 50 + 20 + 20);
  assert(kept.includes('solo599') && !kept.includes('solo0'));
  await assertOffered(page, server, code);
});

test('a room opened for bots counts as shared once a friend has joined', async (t) => {
  const page = await open(t);
  const server = await startServer(t);
  await page.goto(server.lan);
  await button(page, 'Play against bots').last().click();
  const code = await page.locator('.room-code b').innerText();
  assert.equal((await stored(page, 'seats'))[code].alone, true);
  await scriptedPlayer(t, server, code, 'Bob');
  await sees(page, 'Bob');
  assert.equal((await stored(page, 'seats'))[code].alone, false);
});

test('a temporary failure forgets no seat', async (t) => {
  const { page, server, code } = await emptyRoom(t);
  let refusal;
  await page.routeWebSocket(/ws/, (socket) => {
    if (!refusal) return void socket.connectToServer();
    socket.onMessage(() => socket.send(JSON.stringify({ type: 'refused', code: refusal })));
  });
  await joinRoom(page, server.lan, code, 'Ana');
  const seats = await stored(page, 'seats');
  const failures = {
    room_damaged: 'cannot be opened',
    no_such_room: 'No trace of room',
    bad_origin: 'own address',
    from_a_later_server: 'The server refused.',
  };
  for (const [code, words] of Object.entries(failures)) {
    refusal = code;
    await page.reload();
    await sees(page, words);
    assert.deepEqual(await stored(page, 'seats'), seats, code);
  }
  refusal = undefined;
  await page.reload();
  await page.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
});

test('what the first release stored still opens whole', async (t) => {
  const { server, code, page } = await roomOfTwo(t);
  const watched = await server.room();
  const { key, token } = (await stored(page, 'seats'))[code];
  const seat = `"${code}":{"name":"Ana","key":"${key}","token":"${token}"}`;
  const old =
    '"KRTBM":{"name":"Detective","key":"00112233445566778899aabbccddeeff","plan":"clock","token":"t"},' +
    '"BCDFG":{"name":"Ana","key":"ffeeddccbbaa99887766554433221100"}';
  const bests = '[{"replay":"earlier","ms":41230,"date":1790000000000}]';
  await page.goto(server.lan);
  await page.evaluate(
    ([local, tab, bests]) => {
      localStorage.clear();
      localStorage.setItem('photofinish.seats', local);
      localStorage.setItem('photofinish.bests', bests);
      sessionStorage.setItem('photofinish.seats', tab);
    },
    [`{${old},${seat}}`, `{${seat},"${watched}":{"watch":true}}`, bests],
  );
  await page.goto(`${server.lan}/r/${watched}`);
  await button(page, 'Take a seat').waitFor();
  await page.goto(`${server.lan}/r/${code}`);
  await page.locator('.seat', { hasText: /Ana\s*you/ }).waitFor();
  await assertOffered(page, server, code);
  assert.deepEqual(await stored(page, 'seats'), JSON.parse(`{${old},${seat}}`));
  const times = await page.evaluate(async () => {
    const { assets } = JSON.parse(document.documentElement.dataset.server);
    return (await import(`${assets}/games/face-up/best-times.js`)).bestTimes({
      lineup: 'full',
      memory: false,
    });
  });
  assert.deepEqual(times, JSON.parse(bests));
});
