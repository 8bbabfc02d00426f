import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Folders of `src`, top layer first. A folder may import from itself and those below. */
const LAYERS = [
  ['hosts'],
  ['emit'],
  ['crawl'],
  ['runtime'],
  ['analysis'],
  ['workspace'],
  ['frameworks'],
  ['read'],
  ['page'],
  ['text', 'engine'],
];

/** The only code below the hosts that touches Node or Playwright. All else also runs in a browser. */
const ON_NODE = ['src/crawl/**', 'src/runtime/playwright/**', 'src/*/node/**'];
/** The only code below the hosts that touches a live document. */
const IN_PAGE = ['src/read/live/**', 'src/runtime/in-page/**', 'src/emit/reports/in-page/**'];

const EDITOR_AND_CRAWLEE = { regex: '^(vscode$|crawlee|@crawlee/)', message: 'Only hosts touch these.' };
const NODE = {
  regex: '^(node:|playwright|@playwright/)|/node/',
  message: 'This folder also runs in a browser.',
};

const layerRules = LAYERS.slice(1).flatMap((folders, index) => {
  const above = LAYERS.slice(0, index + 1).flat();
  const upwards = {
    regex: `^(\\.\\./)+(${above.join('|')})/`,
    message: 'Imports point down the layers only.',
  };
  const files = folders.map((folder) => `src/${folder}/**`);
  const refusing = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
  return [
    { files, rules: refusing(upwards, EDITOR_AND_CRAWLEE) },
    { files, ignores: ON_NODE, rules: refusing(upwards, EDITOR_AND_CRAWLEE, NODE) },
    {
      files,
      ignores: [...ON_NODE, ...IN_PAGE],
      rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] },
    },
  ];
});

export default defineConfig(
  globalIgnores(['dist', 'build', '.vscode-test', '**/*.generated.ts', 'test/**/fixtures']),
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts', 'assembly/**'],
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  layerRules,
);
