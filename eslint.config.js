import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Which folders of `src/` each one may import. `cli` may import all of them. */
const mayImport = {
  domain: [],
  ledger: ['domain'],
  providers: ['domain'],
  activities: ['domain', 'ledger', 'providers'],
  workflows: ['domain'],
  workers: ['domain', 'ledger', 'providers', 'activities', 'workflows'],
  api: ['domain', 'ledger', 'providers'],
  sandbox: [],
};

const rooms = Object.entries(mayImport).map(([room, allowed]) => ({
  files: [`src/${room}/**`],
  rules: {
    '@typescript-eslint/no-restricted-imports': [
      'error',
      {
        patterns: [...Object.keys(mayImport), 'cli']
          .filter((other) => other !== room && !allowed.includes(other))
          .map((other) => ({
            regex: `^(\\.\\./)+${other}/`,
            allowTypeImports: room === 'workflows' && other === 'activities',
            message: `src/${room} may not import src/${other}.`,
          })),
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.pakka', '**/node_modules'] },
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: {
      parserOptions: {
        projectService: { allowDefaultProject: ['*.js', '*.ts', 'scripts/*.js', 'examples/*/*.js'] },
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      'no-undef': 'off',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  rooms,
  {
    // Code outside `src/` needs no annotations, so values there are often `any`.
    ignores: ['src/**'],
    rules: Object.fromEntries(
      [
        'no-explicit-any',
        'no-non-null-assertion',
        'no-unsafe-argument',
        'no-unsafe-assignment',
        'no-unsafe-call',
        'no-unsafe-member-access',
        'no-unsafe-return',
        'restrict-plus-operands',
        'restrict-template-expressions',
      ].map((rule) => [`@typescript-eslint/${rule}`, 'off']),
    ),
  },
);
