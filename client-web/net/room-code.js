// Finds a room's code in what somebody typed or pasted. The terminal follows the same rules, and
// tests/fixtures/typed-codes.json holds the cases for both.

/** Real codes have no vowel, which tells one from a word. */
const CONSONANTS = /^[b-df-hj-np-tv-xz]{5}$/i;
const LETTERS = /^[a-z]{5}$/i;

/**
 * @param {string} typed
 * @returns {string | null} Null if it names no room, or more than one.
 */
export function parseCode(typed) {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('%20', ' ');
  const words = text.split(/\s+/);
  const prose = words.filter((word) => !word.includes('/')).join(' ');
  const readings = [words.flatMap(inLink), alone(text), inSentence(prose)];
  const codes = new Set(readings.find((it) => it.length > 0)?.map((it) => it.toUpperCase()));
  return codes.size === 1 ? [...codes].join() : null;
}

/** @param {string} word */
function inLink(word) {
  const path = word.replace(/[?#].*/, '').replace(/\p{Pd}/gu, '');
  const [, route, code = ''] =
    /(\/(?:r|tv|ws))?(?<!\/)\/([a-z]{5})[^\p{L}\p{N}]*$/iu.exec(path) ?? [];
  return route || CONSONANTS.test(code) ? [code] : [];
}

/** @param {string} text */
function alone(text) {
  const letters = text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$|[\s\p{Pd}]/gu, '');
  return LETTERS.test(letters) ? [letters] : [];
}

/** @param {string} text A code may be split by spaces or hyphens. */
function inSentence(text) {
  const words = text.match(/[\p{L}\p{N}'’]+|[^\s\p{Pd}]/gu) ?? [];
  const runs = words.flatMap((_, from) =>
    [1, 2, 3, 4, 5].map((count) => words.slice(from, from + count).join('')),
  );
  return runs.map((run) => run.replace(/^['’]|['’]$/g, '')).filter((run) => CONSONANTS.test(run));
}
