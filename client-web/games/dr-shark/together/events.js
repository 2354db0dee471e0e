// What flashes over the panel during a dive: a shark, the end of one's search, a piece that
// another diver took. None of it takes a tap.

import { h, setContent } from '../../../page/dom.js';
import { badge, inlineName, nameTag, playerOf } from '../../../room/players.js';
import { faceUp, picture } from '../pieces.js';
import { sound } from '../sounds.js';
import { words } from '../words.js';
import { diversOf, endingFor, sharksMet } from './divers.js';
import { togetherWords } from './words.js';

/**
 * @import { Diver, Search } from 'protocol'
 * @import { Child } from '../../../page/dom.js'
 * @import { ScreenParts, TurnState } from '../panel.js'
 */

const FLASH_MS = 1900;
const GONE_MS = 1000;

/** @param {ScreenParts} screenParts */
export function diveEvents({ now, holder, overlay }) {
  /** @type {Map<Element, number>} When each flash ends, on the game clock. */
  const flashes = new Map();
  overlay.className = 'flashes';
  overlay.ariaHidden = 'true';

  /**
   * @param {string} kind
   * @param {...(Child | Child[])} content
   */
  function flash(kind, ...content) {
    overlay.querySelector('.flash')?.remove();
    flashes.set(overlay.appendChild(h('div', `flash ${kind}`, ...content)), now() + FLASH_MS);
  }

  /**
   * Marks the places of the pieces that went. The panel still shows them.
   * @param {Search} old
   * @param {Search} search
   */
  function showGone(old, search) {
    const handles = [...old.reach, ...old.heap.map(({ handle }) => handle)];
    const places = holder.querySelectorAll('.pads > *, .heap-pieces > *');
    const gone = [...places].filter((_, slot) => search.gone?.includes(handles[slot] ?? -1));
    const wasFelt = gone.some((place) => place.ariaPressed === 'true');
    const frame = holder.getBoundingClientRect();
    for (const place of [...gone, ...(wasFelt ? holder.querySelectorAll('.touch-window') : [])]) {
      const { x, y, width, height } = place.getBoundingClientRect();
      const box = {
        '--x': `${x - frame.x}px`,
        '--y': `${y - frame.y}px`,
        '--width': `${width}px`,
        '--height': `${height}px`,
      };
      const mark = h('div', { class: 'gone', ...box }, picture('glove'), togetherWords.taken);
      flashes.set(overlay.appendChild(mark), now() + GONE_MS);
    }
    if (wasFelt) sound('stir');
    return wasFelt ? [togetherWords.gone] : [];
  }

  /**
   * @param {Diver} old
   * @param {Diver} diver
   */
  function playOwn(old, diver) {
    const [ending, forgiven] = [endingFor(diver), diver.search?.forgiven];
    if (ending && !old.surfaced) {
      const kind = ending === 'spoilt' ? 'shark' : ending;
      sound(kind === 'shark' || kind === 'clap' || kind === 'mistake' ? kind : 'kept', true);
      const kept = h('div', 'kept-pieces', diver.search?.kept.map(faceUp) ?? []);
      flash(
        `whole ${kind}`,
        kind === 'shark' && picture('jaws'),
        h('strong', {}, words.endings[ending]),
        h('p', {}, togetherWords.kept(diver.search?.kept.length ?? 0)),
        kept,
      );
      return [words.endings[ending]];
    }
    if (!forgiven || old.search?.forgiven) return [];
    const kind = forgiven.clue ? 'mistake' : 'shark';
    sound(kind, true);
    const emblem = forgiven.clue ? faceUp(forgiven) : picture('jaws');
    flash(
      `forgiven ${kind}`,
      emblem,
      h('p', {}, h('strong', {}, words.endings[kind]), togetherWords.forgiven),
    );
    return [`${words.endings[kind]} ${togetherWords.forgiven}`];
  }

  return {
    /**
     * @param {TurnState} old
     * @param {TurnState} state
     * @returns {string[]} What to tell a screen reader.
     */
    play(old, state) {
      const { view, game, you, mine } = state;
      return diversOf(game).flatMap((diver) => {
        const before = diversOf(old.game).find(({ spy }) => spy === diver.spy);
        if (!before?.search || !diver.search || old.game.round !== game.round) return [];
        const isShown = diver.spy === game.turn?.spy && diver.spy === old.game.turn?.spy;
        const said =
          isShown && !holder.querySelector('.side-by-side')
            ? showGone(before.search, diver.search)
            : [];
        if (diver.spy === you) return [...said, ...playOwn(before, diver)];
        if (sharksMet(diver) <= sharksMet(before)) return [];
        // A diver hears it and sees it in the strip, and is not interrupted.
        sound('shark');
        if (mine) return [];
        const player = playerOf(view, diver.spy);
        if (!overlay.querySelector('.whole'))
          flash(
            'bite shark',
            picture('jaws'),
            h(
              'p',
              {},
              h('strong', {}, words.endings.shark),
              h('span', 'who', badge(player), nameTag(player)),
            ),
          );
        return [`${inlineName(player)}, ${words.endings.shark}`];
      });
    },
    clear: () => (flashes.clear(), void setContent(overlay)),
    tick() {
      // A large step back means that a replay was rewound.
      for (const [element, until] of flashes)
        if (now() > until || now() < until - 2 * FLASH_MS)
          (element.remove(), flashes.delete(element));
    },
  };
}
