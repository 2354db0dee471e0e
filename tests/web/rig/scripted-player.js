// A player with no browser, driven by a test over a socket.

import { once } from 'node:events';
import WebSocket from 'ws';
import { viewTracker } from './view-tracker.js';

/** With no name, it only watches. */
export async function scriptedPlayer(t, server, code, name, key) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws/${code}`);
  t.after(() => socket.terminate());
  /** The faces as last seen, which a game of memory turns down. */
  let dealt = [];
  const self = Object.assign(viewTracker(), {
    send: (command) => socket.send(JSON.stringify(command)),
    /** Calls back after each message. */
    onView: (react) => socket.on('message', () => react(self.view)),
    drop: () => socket.terminate(),
    race: () => self.until((view) => view.game?.race),
    async claim({ wrongly = false } = {}) {
      const race = await self.race();
      const right = wanted({ suspects: dealt, race });
      // The last race's suspect would count as late for that race.
      const isWrong = (_, at) => at !== right && at !== self.view.game.last?.suspect;
      const suspect = wrongly ? dealt.findIndex(isWrong) : right;
      self.send({ type: 'claim', race: race.id, suspect });
      return race;
    },
    async win() {
      const { id } = await self.claim();
      await self.until((view) => view.game.race?.id !== id);
    },
    async finish() {
      while (self.view.phase !== 'finished') await self.win();
    },
  });
  socket.on('message', (text) => {
    self.onMessage(text);
    dealt = self.view?.game?.suspects?.map((card, at) => ('top' in card ? { ...card } : dealt[at]));
  });
  await once(socket, 'open');
  self.send({ type: 'join', protocol: 1, ...(name ? { name, key, wait: true } : { watch: true }) });
  await self.until(() => true);
  return self;
}

export const wanted = ({ suspects, race }) =>
  suspects.findIndex((card) => Object.entries(race.clues).every(([pile, is]) => card[pile] === is));

/** Seven names that are hard to lay out. With one browser, they fill a room. */
export const HARD_NAMES = [
  'Marie-Antoinette XVI',
  'WWWWWWWWWWWWWWWWWWWW',
  'مريم',
  'Zoé',
  '<b>Ana</b>',
  '👨‍👩‍👧‍👦 Dupont',
  'Jo',
];
