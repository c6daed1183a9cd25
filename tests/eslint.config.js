const js = require('@eslint/js');
const globals = require('globals');
const typescript = require('typescript-eslint');

const inNode = ['tests/*.js', 'tests/bench/**', 'tests/mcp/**', 'tests/model/**', 'tests/page/**', 'tests/playwright/**'];

module.exports = [
  { ignores: ['build/', '**/results/'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: 'script' },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: inNode, languageOptions: { globals: globals.browser } },
  { files: inNode, languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['**/*.mjs', 'fixtures/shop/site/*.js'], languageOptions: { sourceType: 'module' } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  {
    // Classic scripts. Each lists the names that it takes from the others, and those that it offers.
    files: ['extension/**'],
    languageOptions: { globals: { chrome: 'readonly' } },
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
];
