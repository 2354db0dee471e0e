// Writes the protocol's TypeScript types, from its published schema.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { compile } from 'json-schema-to-typescript';

const here = (path) => new URL(path, import.meta.url);
const schema = JSON.parse(await readFile(here('../../../docs/protocol.schema.json'), 'utf8'));

// The generator ignores whatever stands beside a `$ref`, which is where a variant's tag is.
function liftReferences(node) {
  if (Array.isArray(node)) return node.map(liftReferences);
  if (node === null || typeof node !== 'object') return node;
  const { $ref, ...rest } = Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, liftReferences(value)]),
  );
  if (!$ref) return rest;
  return rest.properties ? { allOf: [{ $ref }, rest] } : { $ref };
}

const types = await compile(liftReferences(schema), 'Protocol', {
  additionalProperties: false,
  unreachableDefinitions: true,
});
await mkdir(here('../generated'), { recursive: true });
await writeFile(here('../generated/protocol.d.ts'), types);
