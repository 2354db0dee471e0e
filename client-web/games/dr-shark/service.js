// The panel for hiring Paoletta or Babanipoulos.

import { button, h, redrawer, setProps } from '../../page/dom.js';
import { ownersOf } from './panel.js';
import { faceUp, picture, pieceName, pieceOf, sameClue } from './pieces.js';
import { AGENTS, words } from './words.js';

/**
 * @import { Clue, Offer } from 'protocol'
 * @import { Panel, PanelContext, TurnState } from './panel.js'
 */

/**
 * @param {PanelContext} context
 * @param {TurnState} state
 * @returns {Panel}
 */
export function service({ send }, state) {
  const element = h('div', 'service');
  const [choices, moves] = [h('div', 'choices'), h('div', 'moves')];
  const [redrawChoices, redrawMoves] = [redrawer(choices), redrawer(moves)];
  let agent = 0;
  /** @type {{ from: number, clue: Clue } | null} */
  let take = null;
  /** @type {number[]} Indexes into the player's loose pieces, oldest choice first. */
  let give = [];

  /**
   * @param {string} key
   * @param {Clue} clue
   * @param {{ pressed: boolean, note: string | false, star?: boolean }} look
   * @param {() => void} choose
   */
  function choice(key, clue, { pressed, note, star }, choose) {
    const piece = pieceOf(state.game.designs, clue);
    const label = [pieceName(piece), note].filter(Boolean).join(', ');
    const props = {
      type: 'button',
      'data-key': key,
      'aria-pressed': String(pressed),
      'aria-label': label,
      title: label,
      'data-star': star,
    };
    return h('button', { ...props, onclick: () => (choose(), draw()) }, faceUp(piece));
  }

  /** @param {number} from */
  function takeChoices(from) {
    const dossier = state.game.dossiers[from];
    const distinct = (dossier?.loose ?? []).filter(
      (clue, at, all) => !sameClue(clue, all[at - 1] ?? null),
    );
    const buttons = distinct.map((clue) => {
      const lack = state.dossier?.lacks.find((it) => sameClue(it.clue, clue));
      const note = lack ? (lack.missing === 1 ? words.aid.completes : words.aid.wanted) : false;
      const pressed = take?.from === from && sameClue(clue, take.clue);
      return choice(
        `${from}-${clue.proof}-${clue.part}`,
        clue,
        { pressed, note, star: Boolean(lack) },
        () => {
          take = { from, clue };
          choices.querySelector('.give')?.scrollIntoView({ block: 'nearest' });
        },
      );
    });
    return [
      h('h2', {}, words.service.take(ownersOf(state.view, dossier))),
      h('div', 'piece-choices take', buttons),
    ];
  }

  /** @param {Offer} offer */
  function giveChoices({ gives }) {
    const buttons = (state.dossier?.loose ?? []).map((clue, at) => {
      const toggle = () =>
        (give = give.includes(at) ? give.filter((it) => it !== at) : [...give, at].slice(-gives));
      return choice(`own-${at}`, clue, { pressed: give.includes(at), note: false }, toggle);
    });
    return gives > 0
      ? [
          h('h2', {}, words.service.give(give.length, gives)),
          h('div', 'piece-choices give', buttons),
        ]
      : [];
  }

  /**
   * @param {Offer} offer
   * @param {number} at
   */
  const card = ({ service }, at) =>
    h(
      'button',
      {
        type: 'button',
        class: 'agent',
        'data-key': service,
        'aria-pressed': String(at === agent),
        onclick: () => (([agent, give] = [at, []]), draw()),
      },
      picture(service),
      h('span', {}, h('b', {}, AGENTS[service]), words.service[service]),
    );

  function draw() {
    const offers = state.mine?.offers ?? [];
    const offer = offers[agent];
    if (!offer) return;
    const given = give.flatMap((at) => state.dossier?.loose[at] ?? []);
    const deal =
      take && offer.from.includes(take.from) && given.length === offer.gives ? take : null;
    const hire = () =>
      deal &&
      send({ type: 'hire', service: offer.service, from: deal.from, take: deal.clue, give: given });
    const facts = [offers, state.game.dossiers, agent, take, give];
    redrawChoices(facts, () => [
      h('div', 'agents', offers.map(card)),
      ...offer.from.flatMap(takeChoices),
      ...giveChoices(offer),
    ]);
    redrawMoves(facts, () => [
      button('quiet', () => send({ type: 'decline' }), words.service.decline),
      setProps(button('primary hire', hire, words.service.hire(AGENTS[offer.service])), {
        'aria-disabled': !deal && 'true',
      }),
    ]);
  }

  element.append(choices, moves);
  return { element, update: (next) => ((state = next), draw()) };
}
