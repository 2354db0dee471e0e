import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

// Paths are from the repository's root, where `run` calls the linter.
export default [
  { ignores: ['**/node_modules', '**/generated'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-var': 'error',
      'max-lines': ['error', 500],
    },
  },
  {
    files: ['client-web/**'],
    // The newest syntax that the oldest browsers read. `tools/oldest-browsers.js` checks the rest.
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        ...MARKUP_SINKS.map((property) => ({ property, message: 'Build elements with `h`.' })),
      ],
    },
  },
  { files: ['tests/peers/**'], languageOptions: { globals: globals.node } },
  // Tests also contain functions that run in the page.
  {
    files: ['tests/web/**', 'docs/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
