import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**'];

/** Keeps `files` from importing out of the named top-level folders, or by the further patterns. */
const mayNotImport = (files, folders, ...patterns) => ({
  files,
  ignores: TESTS,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${folders.join('|')})/`,
            message: 'Imports run one way: see docs/architecture.md.',
          },
          ...patterns,
        ],
      },
    ],
  },
});
const OUTSIDE_FRONTEND = ['services', 'tracker', 'migrations', 'bench', 'test'];

export default tseslint.config(
  { ignores: ['dist', 'client/dist', '.data', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: [...TESTS, '**/*.config.{ts,mts}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  { files: ['frontend/**'], ...reactHooks.configs.flat.recommended },
  {
    files: ['frontend/**', 'site/**', 'tracker/**', 'e2e/**'],
    languageOptions: { globals: globals.browser },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['test/setup/*.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } },

  mayNotImport(['shared/**'], ['services', 'frontend', 'tracker', 'migrations', 'bench', 'test']),
  mayNotImport(['services/**'], ['frontend', 'tracker', 'bench', 'test']),
  mayNotImport(['migrations/**'], ['services', 'shared', 'frontend']),
  mayNotImport(['tracker/src/**'], ['services', 'shared', 'frontend'], {
    regex: '^[^.]',
    message: 'The tracker has no dependencies.',
  }),
  mayNotImport(['tracker/src/others/**'], ['services', 'shared', 'frontend']),
  mayNotImport(['site/**'], [...OUTSIDE_FRONTEND, 'frontend']),
  mayNotImport(['client/src/**'], ['services', 'shared', 'frontend', 'tracker'], {
    regex: '^[^.]',
    message: 'The client has no dependencies.',
  }),
  mayNotImport(['frontend/**'], OUTSIDE_FRONTEND),
  mayNotImport(['frontend/src/common/**'], [...OUTSIDE_FRONTEND, 'app', 'features']),
  mayNotImport(['frontend/src/features/*/*'], [...OUTSIDE_FRONTEND, 'app', 'features'], {
    regex: '^\\.\\./[^.]',
    message: 'Features do not import each other.',
  }),
);
