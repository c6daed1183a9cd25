const js = require('@eslint/js');
const globals = require('globals');

const inNode = ['tests/*.js', 'tests/bench/**', 'tests/playwright/**'];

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
  {
    // Classic scripts that use each other's top-level names. tsc finds the undefined ones.
    files: ['extension/**'],
    rules: {
      'no-undef': 'off',
      'no-redeclare': ['error', { builtinGlobals: false }],
      'no-unused-vars': ['error', { vars: 'local' }],
    },
  },
];
