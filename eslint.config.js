const js = require('@eslint/js');
const { defineConfig } = require('eslint/config');
const globals = require('globals');
const typescript = require('typescript-eslint');

module.exports = defineConfig(
  // Starters and deliberately wrong or odd solutions are data.
  {
    ignores: [
      'dist',
      'coverage',
      '.tools',
      'exercises',
      'solutions/*/wrong',
      'test/data',
      'test/formats/1',
    ],
  },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    // Heavy packages are loaded on first use, and ts-node cannot do that with `import()`.
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['graders/**/*.{ts,tsx}', 'vscode/**/*.ts', 'solutions/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['vscode/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '/graders/(?!display$).*(?<!\\.css)$', message: 'Use the public API.' },
          ],
        },
      ],
    },
  },
  {
    // chai's `expect(x).to.be.true` is an expression.
    files: ['{test,fixtures}/**/*.ts'],
    rules: {
      '@typescript-eslint/no-unused-expressions': 'off',
      // Destructuring is how a test leaves keys out.
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
);
