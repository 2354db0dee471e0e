/**
 * @typedef {(text: string) => string} Phrase
 * @typedef {(one: string, other: string) => string} Phrases
 * @typedef {(names: string, points: number) => string} Score
 */

export default {
  choose: 'Choose a sector, in secret.',
  chooseAnother: /** @type {Phrase} */ ((left) => `Leave ${left}: choose a sector, in secret.`),
  lost: /** @type {Phrases} */ ((sector, names) => `You lost ${sector} to ${names}. Choose again.`),
  chosen: /** @type {Phrase} */ ((sector) => `You chose ${sector}. It stays a secret.`),
  placed: /** @type {Phrase} */ ((sector) => `You will dive in ${sector}.`),
  choosing: /** @type {Phrase} */ ((names) => `Still choosing: ${names}.`),
  manyChoosing: (/** @type {number} */ count) => `${count} spies are choosing.`,
  priority: (/** @type {number} */ rank, /** @type {number} */ count) =>
    `If two want one space, the lower score gets it. Your priority: ${rank} of ${count}.`,
  allDive: 'Everybody dives!',
  divers: 'The other divers',
  watch: /** @type {Phrase} */ ((name) => `Watch ${name}`),
  kept: (/** @type {number} */ count) => `${count} kept`,
  forgiven: 'Forgiven once. The next one ends your search.',
  lastChance: 'last chance',
  handful: {
    rule: 'Sort a handful, then keep one of each colour. The first shark spoils none.',
    risk: 'Drag the scoop wider. The first shark is forgiven; others spoil their colour.',
    chance: (/** @type {number} */ percent) => `Risk of losing a colour: ${percent}%`,
    forgiven: 'The first shark is forgiven.',
    spared: 'forgiven',
  },
  taken: 'Taken!',
  gone: 'Another spy took that piece.',
  hauls: 'The hauls',
  lead: {
    takes: (/** @type {string} */ names, /** @type {string} */ why, /** @type {number} */ points) =>
      `New lead for ${names} (+${points}): ${why}!`,
    loose: 'loose pieces',
    holds: /** @type {Score} */ ((names, gap) => `In the lead by ${gap}: ${names}.`),
    level: /** @type {Score} */ ((names, score) => `Level on ${score}: ${names}.`),
  },
};
