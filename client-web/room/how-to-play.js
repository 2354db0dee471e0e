// The game's lesson and rules: in the lobby, and in a dialog during and after a game.

import { server } from '../net/server.js';
import { button, h, setContent } from '../page/dom.js';
import { t } from '../page/language.js';
import { helpDialog } from './dialog.js';

/**
 * @import { Game } from '../games/index.js'
 * @import { RoomContext } from './room-screens.js'
 */

/**
 * @param {Game} game
 * @param {RoomContext} room
 * @param {AbortSignal} closed
 */
export function lessonAndRules(game, room, closed) {
  const { you, view } = room;
  const { players, setup } = view();
  // Somebody with no seat practises with the mark that the next to sit down would get.
  const free = [...players.keys()].find((mark) => players.every((it) => it.mark !== mark));
  const mark =
    players.find(({ id }) => id === you)?.mark ?? free ?? players.length % server.seats[setup.game];
  const text = h('div');
  const rules = h('details', 'rules', h('summary', {}, t.rules), text);
  rules.ontoggle = async () => rules.open && setContent(text, await game.rules(view()));
  return { lesson: game.lesson(closed, mark, room), rules };
}

/**
 * @param {Game} game
 * @param {RoomContext} room
 */
export function howToPlay(game, room) {
  const { dialog, open } = helpDialog(room.closed);
  /** @param {boolean} rulesFirst */
  const show = (rulesFirst) =>
    open((closed) => {
      const { lesson, rules } = lessonAndRules(game, room, closed);
      rules.open = rulesFirst;
      return rulesFirst ? [rules, lesson] : [lesson, rules];
    });
  return {
    dialog,
    /**
     * @param {string} classes
     * @param {'rules' | 'lesson'} first
     */
    opener: (classes, first) => button(classes, () => show(first === 'rules'), t.howToPlay),
  };
}
