// The pool between searches: a lane for each sector, with its spaces and their pawns.

import { button, h, redrawer, setProps, svg } from '../../page/dom.js';
import { letterOf } from '../../page/keys.js';
import { badge, inlineName, playerOf } from '../../room/players.js';
import { newsText } from './news.js';
import { artwork, blank, faceUp, picture, swatch } from './pieces.js';
import { words } from './words.js';

/**
 * @import { Player, Sector } from 'protocol'
 * @import { Panel, PanelContext, TurnState } from './panel.js'
 */

/** Each sector's method, in three small pictures. */
const METHODS = {
  a: () =>
    /** @type {const} */ (['flat_round', 'pointed_pointed', 'round_flat']).map((shape) =>
      blank({ shape }),
    ),
  b: () => /** @type {const} */ (['grid', 'soft', 'rough']).map(swatch),
  c: () => /** @type {const} */ (['crocodile', 'crocodile', 'crocodile']).map(swatch),
  d: () => [
    faceUp({ category: 'plans', shape: 'round_flat', clue: { proof: 'submarine', part: 3 } }),
    faceUp({
      category: 'disguises',
      shape: 'flat_round',
      clue: { proof: 'wig_and_glasses', part: 0 },
    }),
    faceUp({ category: 'gadgets', shape: 'pointed_flat', clue: { proof: 'pen_camera', part: 1 } }),
  ],
  e: () => [picture('eye')],
};
const SECTORS = /** @type {Sector[]} */ (Object.keys(METHODS));

/** @param {Player} player */
const pawn = (player) =>
  h(
    'span',
    {
      class: 'pawn',
      'data-mark': player.mark,
      role: 'img',
      'aria-label': inlineName(player),
      title: player.name,
    },
    svg('svg', { viewBox: '0 0 100 100' }, artwork('pawn')),
    badge(player),
  );

/**
 * @param {PanelContext} context
 * @param {TurnState} state
 * @returns {Panel}
 */
export function pool({ send }, state) {
  const isOpen = (/** @type {Sector} */ sector) =>
    state.mine?.spaces.some((space) => space.sector === sector) ?? false;
  const dive = () => send({ type: 'dive' });
  const move = (/** @type {Sector} */ sector) => isOpen(sector) && send({ type: 'move', sector });
  const lanes = SECTORS.map((sector) => {
    const spaces = h('span', 'spaces');
    const element = h(
      'button',
      { type: 'button', class: 'lane', 'data-sector': sector, onclick: () => move(sector) },
      h('b', {}, sector.toUpperCase()),
      h(
        'span',
        'method',
        h('span', {}, words.sectors[sector].name),
        h('span', { 'aria-hidden': 'true' }, METHODS[sector]()),
      ),
      spaces,
    );
    return { sector, element, redraw: redrawer(spaces) };
  });
  const footer = h('div', 'pool-footer');
  const redrawFooter = redrawer(footer);

  /** @param {Sector | undefined} sector Where the spy is about to dive. */
  function drawFooter(sector) {
    const { game, mine } = state;
    const news = game.news.at(-1);
    redrawFooter([sector, Boolean(mine), news?.number, game.pool, state.choice], () =>
      sector
        ? [
            h('p', {}, words.sectors[sector].rule, sector < 'd' && ` ${words.oneSlip}`),
            mine && setProps(button('primary dive', dive, words.dive), { 'data-first': true }),
          ]
        : [
            h('p', {}, state.choice?.note ?? (news ? newsText(state, news) : words.goal)),
            h('p', 'stock', picture('fin'), words.stock(game.pool.clues, game.pool.sharks)),
          ],
    );
  }

  return {
    element: h(
      'div',
      'pool',
      h(
        'div',
        'lanes',
        lanes.map((lane) => lane.element),
      ),
      footer,
    ),
    update(next) {
      state = next;
      const { view, game, mine } = state;
      const task = game.turn?.task;
      const diver = game.spies.find((spy) => spy.player === game.turn?.spy);
      const here = task === 'dive' ? diver?.space?.sector : state.choice?.sector;
      for (const { sector, element, redraw } of lanes) {
        const open = isOpen(sector);
        const look = here ? (sector === here ? 'here' : 'shut') : open ? 'open' : mine && 'shut';
        setProps(element, {
          'aria-disabled': !open && 'true',
          tabindex: !open && -1,
          'data-look': look,
          'data-subject': open && task,
        });
        const spaces = game.spaces
          .filter((space) => space.sector === sector)
          .map(({ dark }) => {
            const spy = game.spies.find(
              ({ space }) => space?.sector === sector && space.dark === dark,
            );
            return { dark, player: spy && playerOf(view, spy.player) };
          });
        redraw(spaces, () =>
          spaces.map(({ dark, player }) =>
            h('span', { class: 'space', 'data-dark': dark }, player && pawn(player)),
          ),
        );
      }
      drawFooter(task === 'dive' ? diver?.space?.sector : undefined);
      if (document.activeElement?.matches('.lane, .panel-area, h1, body'))
        footer.querySelector('button')?.focus({ preventScroll: true });
    },
    key(event) {
      const sector = SECTORS.find((sector) => sector.toUpperCase() === letterOf(event));
      const onControl = event.target instanceof Element && event.target.matches('button, a');
      const diving = event.key === 'Enter' && !event.repeat && state.game.turn?.task === 'dive';
      if (diving && !onControl) dive();
      if (sector) move(sector);
    },
  };
}
