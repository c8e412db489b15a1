import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import tseslint from 'typescript-eslint';

const RULES = ['contracts', 'domain'];
const CORE = [...RULES, 'store', 'providers', 'merchant'];
const CAPABILITIES = ['recovery', 'finance', 'monitoring', 'support'];

/** Which other folders of `src/` each one may import. `cli` and `dev` may import all of them. */
const MAY_IMPORT = {
  contracts: [],
  domain: ['contracts'],
  store: RULES,
  providers: RULES,
  merchant: RULES,
  ...Object.fromEntries(CAPABILITIES.map((capability) => [capability, CORE])),
  activities: [...CORE, ...CAPABILITIES],
  workflows: ['contracts', 'activities'],
  workers: [...CORE, ...CAPABILITIES, 'activities', 'workflows'],
  api: [...CORE, ...CAPABILITIES, 'console'],
  console: [...CORE, ...CAPABILITIES, 'api'],
  sandbox: [],
};

const imports = [
  {
    files: ['src/**'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.tsx', '.js'] } })],
    },
    rules: {
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      'import-x/no-restricted-paths': [
        'error',
        {
          basePath: `${import.meta.dirname}/src`,
          zones: Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
            target: folder,
            from: '.',
            except: [folder, ...allowed],
            message: `src/${folder} may import ${allowed.join(', ') || 'no other folder'}.`,
          })),
        },
      ],
    },
  },
  {
    files: ['src/workflows/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(\\.\\./)+activities/',
              allowTypeImports: true,
              message: 'A workflow may import only the types of activities.',
            },
          ],
        },
      ],
      // `import { type A }` would still load the file into the workflow bundle.
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
];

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
  imports,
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
