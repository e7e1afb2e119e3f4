// The layers, which README.md explains: kit <- core <- features <- shell.

const rule = (name, definition) => ({ name, severity: 'error', ...definition });
const forbid = (name, from, to) => rule(name, { from: { path: from }, to });
const FEATURE_INDEX = '^src/features/[^/]+/index\\.ts$';

export default {
  forbidden: [
    forbid('kit-is-the-lowest-layer', '^src/kit/', { path: '^src/(core|features|shell)/' }),
    forbid('core-is-below-features', '^src/core/', { path: '^src/(features|shell)/' }),
    forbid('features-are-below-the-shell', '^src/features/', { path: '^src/shell/' }),
    forbid('every-file-is-in-a-layer', '^src/', {
      path: '^src/',
      pathNot: '^src/((kit|core|features|shell)/|contract\\.ts$)',
    }),

    rule('no-circle-of-folders', {
      scope: 'folder',
      from: { path: '^src/' },
      to: { circular: true },
    }),
    // That rule does not follow imports between a folder and its subfolders, so these four do.
    forbid('root-of-a-layer-imports-no-subfolder', '^(src/(?:kit|core|features|shell))/[^/]+$', {
      path: '^$1/[^/]+/',
    }),
    forbid('subfolder-does-not-import-its-feature', '^(src/features/[^/]+)/[^/]+/', {
      path: '^$1/[^/]+$',
    }),
    forbid('subfolder-is-private-to-its-feature', '^(src/features/[^/]+)/', {
      path: '^src/features/[^/]+/[^/]+/',
      pathNot: '^$1/',
    }),
    forbid('no-deeper-folders', '^src/', {
      path: '^src/(kit|core|shell|features/[^/]+)/[^/]+/[^/]+/',
    }),
    // Within a folder, a file may load one that imports it: blocks nest, for one.
    forbid('no-circle-of-files', '^src/', {
      circular: true,
      viaOnly: { dependencyTypesNot: ['dynamic-import'] },
    }),

    rule('every-feature-is-listed', {
      module: { path: FEATURE_INDEX, numberOfDependentsLessThan: 1 },
      from: { path: '^src/shell/features\\.ts$' },
    }),
    rule('only-the-list-imports-a-feature', {
      from: { pathNot: '^src/shell/features\\.ts$' },
      to: { path: FEATURE_INDEX },
    }),
    forbid('every-import-is-followed', '^src/', { path: '^\\.', couldNotResolve: true }),
  ],
  options: { exclude: 'node_modules', tsPreCompilationDeps: true },
};
