/**
 * Finds a room's code in what somebody typed or pasted: `krt-bm`, ` KRT BM `, a whole link.
 * @param {string} typed
 * @returns {string | null}
 */
export function parseCode(typed) {
  const text = typed.normalize('NFKC').replaceAll('%20', '');
  const inLink = /.*\/(?:r|tv)\/([a-z-]+)/is.exec(text)?.[1];
  const letters = (inLink ?? text).replace(/[\s\p{Pd}\p{Cf}]/gu, '');
  return /^[a-z]{5}$/i.test(letters) ? letters.toUpperCase() : null;
}
