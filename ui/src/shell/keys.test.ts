// @vitest-environment happy-dom

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { allBindings, type Binding } from '../core/actions/bindings.svelte';
import { allActions } from '../core/actions/registry';
import { describe } from '../kit/shortcut';
import { installFeatures } from './features';

vi.mock('../core/bridge');
// Nothing is to be loaded ahead of need.
vi.hoisted(() => vi.useFakeTimers());

installFeatures();

function table(heading: string, keys: Binding[]): string {
  const rows = keys.flatMap(({ id, title, shortcut }) =>
    shortcut
      ? `| ${title} | ${describe(shortcut, false)} | ${describe(shortcut, true)} | \`${id}\` |\n`
      : [],
  );
  return `## ${heading}\n\n| Action | Linux | macOS | Id |\n|---|---|---|---|\n${rows.join('')}`;
}

test('the page of keys lists every shortcut', async () => {
  const composer = allBindings().filter(({ scope }) => scope === 'composer');
  const others = allBindings().filter((binding) => !composer.includes(binding));
  others.sort((a, b) => a.id.localeCompare(b.id));
  const tables = [table('In the composer', composer), table('Anywhere', others)];
  const path = resolve(import.meta.dirname, '../../../docs/reference/keys.md');
  const page = readFileSync(path, 'utf8');
  const opening = page.slice(0, page.indexOf('## In the composer'));
  await expect(opening + tables.join('\n')).toMatchFileSnapshot(path);
});

test('no two actions share a shortcut', () => {
  const shortcuts = allActions().flatMap(({ shortcut }) => shortcut ?? []);
  expect(shortcuts).toEqual([...new Set(shortcuts)]);
});
