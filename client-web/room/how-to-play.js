// The game's lesson and rules: in the lobby, and in a dialog during and after a game.

import { server } from '../net/server.js';
import { button, h, iconButton, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { modalDialog } from './dialog.js';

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
  const { players } = view();
  // Somebody with no seat practises with the mark that the next to sit down would get.
  const free = [...players.keys()].find((mark) => players.every((it) => it.mark !== mark));
  const mark = players.find(({ id }) => id === you)?.mark ?? free ?? players.length % server.seats;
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
  const { dialog, sheet } = modalDialog(t.howToPlay);
  let lifetime = new AbortController();
  const clear = () => (lifetime.abort(), setContent(sheet));
  dialog.addEventListener('close', clear);
  room.closed.addEventListener('abort', () => lifetime.abort());

  /** @param {boolean} rulesFirst */
  function open(rulesFirst) {
    lifetime = new AbortController();
    const { lesson, rules } = lessonAndRules(game, room, lifetime.signal);
    const close = iconButton(icon('close'), t.close, () => dialog.close());
    rules.open = rulesFirst;
    const top = h('div', 'menu-top', h('h2', {}, t.howToPlay), close);
    setContent(sheet, top, rulesFirst ? [rules, lesson] : [lesson, rules]);
    document.querySelectorAll('dialog').forEach((other) => other.close());
    dialog.showModal();
  }

  return {
    dialog,
    /**
     * @param {string} classes
     * @param {'rules' | 'lesson'} first
     */
    opener: (classes, first) => button(classes, () => open(first === 'rules'), t.howToPlay),
  };
}
