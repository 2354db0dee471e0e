/** @import { PatchOp } from 'protocol' */

/**
 * Applies a JSON Patch to a copy. Unchanged parts keep their identity, so `!==` finds changes.
 * @template T
 * @param {T} document
 * @param {PatchOp[]} ops
 * @returns {T}
 */
export function patched(document, ops) {
  return ops.reduce((node, op) => apply(node, keys(op.path), op), document);
}

/** @param {string} pointer */
const keys = (pointer) =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

/**
 * @param {any} node
 * @param {string[]} path
 * @param {PatchOp} op
 * @returns {any}
 */
function apply(node, [key, ...deeper], op) {
  if (key === undefined) return op.op === 'remove' ? null : op.value;
  const copy = Array.isArray(node) ? [...node] : { ...node };
  if (deeper.length > 0 || op.op === 'replace') {
    copy[key] = apply(node[key], deeper, op);
  } else if (Array.isArray(copy)) {
    const index = key === '-' ? copy.length : Number(key);
    if (op.op === 'add') copy.splice(index, 0, op.value);
    else copy.splice(index, 1);
  } else if (op.op === 'add') {
    copy[key] = op.value;
  } else {
    delete copy[key];
  }
  return copy;
}
