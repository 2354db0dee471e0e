// Hiring Paoletta or Babanipoulos.

import { button, dress, h, region } from '../../page/dom.js';
import { faceUp, nameOf, picture, pieceOf, sameClue } from './pieces.js';
import { ownersOf } from './scene.js';
import { AGENTS, words } from './words.js';

/**
 * @import { Clue, Offer } from 'protocol'
 * @import { Controls, Panel, Scene } from './scene.js'
 */

/**
 * @param {Controls} controls
 * @param {Scene} scene
 * @returns {Panel}
 */
export function service({ send }, scene) {
  const element = h('div', 'service');
  const [choices, moves] = [h('div', 'choices'), h('div', 'moves')];
  const [redrawChoices, redrawMoves] = [region(choices), region(moves)];
  let agent = 0;
  /** @type {{ from: number, clue: Clue } | null} */
  let take = null;
  /** @type {number[]} Places among one's own loose pieces, oldest choice first. */
  let give = [];

  /**
   * @param {string} key
   * @param {Clue} clue
   * @param {{ pressed: boolean, note: string | false, star?: boolean }} state
   * @param {() => void} choose
   */
  function choice(key, clue, { pressed, note, star }, choose) {
    const piece = pieceOf(scene.game.designs, clue);
    const label = [nameOf(piece), note].filter(Boolean).join(', ');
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
  function loot(from) {
    const dossier = scene.game.dossiers[from];
    const distinct = (dossier?.loose ?? []).filter(
      (clue, at, all) => !sameClue(clue, all[at - 1] ?? null),
    );
    const buttons = distinct.map((clue) => {
      const lack = scene.dossier?.lacks.find((it) => sameClue(it.clue, clue));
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
      h('h2', {}, words.service.take(ownersOf(scene.view, dossier))),
      h('div', 'loot take', buttons),
    ];
  }

  /** @param {Offer} offer */
  function price({ gives }) {
    const buttons = (scene.dossier?.loose ?? []).map((clue, at) => {
      const toggle = () =>
        (give = give.includes(at) ? give.filter((it) => it !== at) : [...give, at].slice(-gives));
      return choice(`own-${at}`, clue, { pressed: give.includes(at), note: false }, toggle);
    });
    return gives > 0
      ? [h('h2', {}, words.service.give(give.length, gives)), h('div', 'loot give', buttons)]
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
    const offers = scene.mine?.offers ?? [];
    const offer = offers[agent];
    if (!offer) return;
    const given = give.flatMap((at) => scene.dossier?.loose[at] ?? []);
    const deal =
      take && offer.from.includes(take.from) && given.length === offer.gives ? take : null;
    const hire = () =>
      deal &&
      send({ type: 'hire', service: offer.service, from: deal.from, take: deal.clue, give: given });
    const facts = [offers, scene.game.dossiers, agent, take, give];
    redrawChoices(facts, () => [
      h('div', 'agents', offers.map(card)),
      ...offer.from.flatMap(loot),
      ...price(offer),
    ]);
    redrawMoves(facts, () => [
      button('quiet', () => send({ type: 'decline' }), words.service.decline),
      dress(button('primary hire', hire, words.service.hire(AGENTS[offer.service])), {
        'aria-disabled': !deal && 'true',
      }),
    ]);
  }

  element.append(choices, moves);
  return { element, update: (next) => ((scene = next), draw()) };
}
