// The rules: the sectors, the Services, and each colour's texture and proofs.

import { h } from '../../page/dom.js';
import { errorText } from '../../page/language.js';
import { dealPractice } from './lesson.js';
import { CATEGORIES, proofStrip, swatch, TEXTURE_OF } from './pieces.js';
import { AGENTS, words } from './words.js';

/**
 * @param {string} name
 * @param {string} text
 */
const entry = (name, text) => h('p', {}, h('b', {}, `${name} · `), text);

/** @param {import('protocol').Design[]} designs */
const proofs = (designs) =>
  CATEGORIES.map((category) => {
    const texture = TEXTURE_OF[category];
    const own = designs.filter((design) => design.category === category);
    const agent = own[0]?.service && AGENTS[own[0].service];
    const title = [words.categories[category], words.textures[texture], agent].filter(Boolean);
    const figures = own.map((design) =>
      h(
        'figure',
        {},
        proofStrip(design),
        h('figcaption', {}, `${words.proofs[design.proof]} · ${words.points(design.points)}`),
      ),
    );
    const heading = h('p', {}, swatch(texture), h('b', {}, title.join(' · ')));
    return h('div', { class: 'proof-list', 'data-category': category }, heading, figures);
  });

/** @type {import('../index.js').Game['rules']} */
export async function rules({ game }) {
  // Before a game, only the practice has the list of proofs.
  const box = game?.kind === 'dr_shark' ? { practice: game } : await dealPractice();
  return [
    ...words.lesson.how.map((line) => h('p', {}, line)),
    entry(words.settings.pace.turns, words.paces.turns),
    entry(words.settings.pace.together, words.paces.together),
    ...Object.entries(words.sectors).map(([name, { rule }]) => entry(name.toUpperCase(), rule)),
    entry(AGENTS.paoletta, words.service.paoletta),
    entry(AGENTS.babanipoulos, words.service.babanipoulos),
    entry(words.aid.wanted, words.aid.explained),
    ...('failure' in box
      ? [h('p', 'error', errorText(box.failure))]
      : proofs(box.practice.designs)),
  ];
}
