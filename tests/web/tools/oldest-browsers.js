// Holds the client's scripts and styles to the oldest browsers that docs/web.md names, by MDN's data.

import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, resolve } from 'node:path';
import * as css from 'css-tree';
import ts from 'typescript';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data');
const ROOT = resolve(import.meta.dirname, '../../..');

/** Features that the client works without. Each covers its values too. */
const OPTIONAL = [
  // The script asks whether they exist.
  'api.Navigator.share',
  'api.Navigator.vibrate',
  // These only refine a look, or undo something that such a browser does not do.
  'css.properties.-webkit-tap-highlight-color',
  'css.properties.-webkit-touch-callout',
  'css.properties.cursor',
  'css.properties.field-sizing',
  'css.properties.forced-color-adjust',
  'css.properties.resize',
  'css.properties.scrollbar-color',
  'css.properties.scrollbar-width',
  'css.properties.text-wrap',
];

const [, safari, chrome, firefox] = /Safari\s([\d.]+),\sChrome\s(\d+)\sor\sFirefox\s(\d+)/.exec(
  readFileSync(join(ROOT, 'docs/web.md'), 'utf8'),
);
const OLDEST = {
  safari,
  safari_ios: safari,
  chrome,
  chrome_android: chrome,
  firefox,
  firefox_android: firefox,
};

const isBy = (version, oldest) =>
  /^≤?\d/.test(version) &&
  version.replace('≤', '').localeCompare(oldest, 'en', { numeric: true }) <= 0;

/** The oldest browsers that lack a feature. `prefixes` are those that it is also written with. */
function lacking(path, prefixes = []) {
  const support = path.split('.').reduce((node, key) => node?.[key], data)?.__compat?.support;
  if (!support) return [];
  const has = (browser) => (entry) =>
    isBy(entry.version_added, OLDEST[browser]) &&
    !isBy(entry.version_removed, OLDEST[browser]) &&
    !entry.flags &&
    !entry.alternative_name &&
    (!entry.prefix || prefixes.includes(entry.prefix));
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().some(has(browser)));
}

const TYPES = ['', 'color.', 'gradient.', 'image.', 'basic-shape.', 'easing-function.'];

/** Each use in a style sheet, as `[feature, line, prefixes]`. */
function styleUses(text) {
  const uses = [];
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    const use = (path, prefixes) => uses.push([`css.${path}`, node.loc?.start.line, prefixes]);
    const { type, name, property } = node;
    if (type === 'Declaration') {
      const twin = this.block?.children.some((it) => it.property === `-webkit-${property}`);
      use(`properties.${property}`, twin ? ['-webkit-'] : []);
    } else if (type === 'Identifier' && this.declaration)
      use(`properties.${this.declaration.property}.${name}`);
    else if (type === 'Function') TYPES.forEach((group) => use(`types.${group}${name}`));
    else if (type === 'Dimension') use(`types.length.${node.unit}`);
    else if (type === 'Atrule') use(`at-rules.${name}`);
    else if (type === 'Feature') use(`at-rules.${this.atrule.name}.${name}`);
    else if (type.startsWith('Pseudo')) use(`selectors.${name}`);
    // The parser leaves a nested rule with no `&` raw.
    else if (['Rule', 'Raw'].includes(type) && this.rule && !this.declaration)
      use('selectors.nesting');
  });
  return uses;
}

/** Each use of a built-in. The type checker tells whose member a name is. */
function scriptUses(file, program) {
  const checker = program.getTypeChecker();
  const uses = [];
  (function visit(node) {
    ts.forEachChild(node, visit);
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const builtIn = symbol?.declarations?.find((it) =>
      program.isSourceFileDefaultLibrary(it.getSourceFile()),
    );
    if (!builtIn) return;
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const paths = [node.text, `Window.${node.text}`];
    if (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node) {
      const holder = node.parent.expression;
      const type = checker.getTypeAtLocation(holder).getNonNullableType();
      // MDN lists a mixin's members under each interface that has it.
      const owners = [
        builtIn.parent.name?.text,
        type.getSymbol()?.name,
        holder.getText(),
        'Element',
        'HTMLElement',
      ];
      const members = [node.text, `${node.text}_static`];
      paths.length = 0;
      for (const owner of owners) {
        const name = owner?.replace(/^Readonly|Constructor$|Object$/g, '') || owner;
        paths.push(...members.map((member) => `${name}.${member}`));
      }
    }
    const known = (path) => path.split('.').reduce((at, key) => at?.[key], data)?.__compat;
    const path = paths.flatMap((it) => [`api.${it}`, `javascript.builtins.${it}`]).find(known);
    if (path) uses.push([path, line]);
  })(file);
  return uses;
}

/** The faults in a folder's scripts and styles, one line each. */
export function faultsIn(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const scripts = files.filter((name) => name.endsWith('.js'));
  const program = ts.createProgram(scripts, {
    allowJs: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    paths: { protocol: [join(ROOT, 'tests/web/generated/protocol.d.ts')] },
  });
  const usesIn = (name) =>
    name.endsWith('.css')
      ? styleUses(readFileSync(name, 'utf8'))
      : scriptUses(program.getSourceFile(name), program);
  return [...scripts, ...files.filter((name) => name.endsWith('.css'))].flatMap((name) =>
    usesIn(name).flatMap(([path, line, prefixes]) => {
      const browsers = OPTIONAL.some((it) => `${path}.`.startsWith(`${it}.`))
        ? []
        : lacking(path, prefixes);
      const list = browsers.map((browser) => `${browser} ${OLDEST[browser]}`).join(', ');
      return list ? `${relative(ROOT, name)}:${line}: ${path} is not in ${list}` : [];
    }),
  );
}

if (process.argv[1] === import.meta.filename) {
  const faults = faultsIn(join(ROOT, 'client-web'));
  faults.forEach((fault) => console.error(fault));
  process.exitCode = Number(faults.length > 0);
}
