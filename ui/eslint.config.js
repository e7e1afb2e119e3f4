import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import ts from 'typescript-eslint';

const NO_SIDE_EFFECTS = {
  selector: 'ImportDeclaration[specifiers.length=0]:not([source.value=/\\.css$/])',
  message: "Import nothing for its side effects. Use a feature's `start`.",
};

const PARSERS = 'insertAdjacentHTML|createContextualFragment|parseFromString|setHTMLUnsafe';
const NO_MARKUP = {
  selector: [
    'AssignmentExpression[left.property.name=/^(innerHTML|outerHTML|srcdoc)$/]',
    'Property[key.name=/^(innerHTML|outerHTML|srcdoc)$/]',
    `MemberExpression[property.name=/^(${PARSERS})$/]`,
  ].join(', '),
  message: "Parse only the contract's `Html` as markup, with `parseHtml` or `Html.svelte`.",
};

/** dependency-cruiser reads a component once its types are gone, so ESLint watches over those. */
function typesInComponents(layers, below) {
  const elsewhere = `/^\\.\\.(?!(.\\.\\.)*.(${below})\\b)/`;
  const types = {
    selector: `ImportDeclaration[importKind=type][source.value=${elsewhere}]`,
    message: 'A component imports types alone only from its own folder or a lower layer.',
  };
  return {
    files: layers.map((layer) => `src/${layer}/**/*.svelte`),
    rules: {
      'no-restricted-syntax': ['error', NO_SIDE_EFFECTS, NO_MARKUP, types],
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  };
}

export default ts.config(
  { ignores: ['dist', 'src/contract.ts'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // TypeScript knows the browser's globals.
    rules: { 'no-undef': 'off' },
  },
  {
    ignores: ['src/core/bridge.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['@tauri-apps/*'] }] },
  },
  { rules: { 'no-restricted-syntax': ['error', NO_SIDE_EFFECTS, NO_MARKUP] } },
  typesInComponents(['kit', 'core'], 'contract|kit'),
  typesInComponents(['features'], 'contract|kit|core'),
);
