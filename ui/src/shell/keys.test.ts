// @vitest-environment happy-dom

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { allActions } from '../core/actions/registry';
import { COMPOSER_KEYS } from '../features/composer/keys';
import { describe } from '../kit/shortcut';
import { installFeatures } from './features';

vi.mock('../core/bridge');
// Nothing is to be loaded ahead of need.
vi.hoisted(() => vi.useFakeTimers());

installFeatures();

function table(heading: string, keys: { title: string; shortcut?: string }[]): string {
  const rows = keys.flatMap(({ title, shortcut }) =>
    shortcut ? `| ${title} | ${describe(shortcut, false)} | ${describe(shortcut, true)} |\n` : [],
  );
  return `## ${heading}\n\n| Action | Linux | macOS |\n|---|---|---|\n${rows.join('')}`;
}

test('the page of keys lists every shortcut', async () => {
  const actions = allActions().sort((a, b) => a.id.localeCompare(b.id));
  const tables = [table('In the composer', COMPOSER_KEYS), table('Anywhere', actions)];
  const path = resolve(import.meta.dirname, '../../../docs/keys.md');
  const page = readFileSync(path, 'utf8');
  const opening = page.slice(0, page.indexOf('## '));
  await expect(opening + tables.join('\n')).toMatchFileSnapshot(path);
});

test('no two actions share a shortcut', () => {
  const shortcuts = allActions().flatMap(({ shortcut }) => shortcut ?? []);
  expect(shortcuts).toEqual([...new Set(shortcuts)]);
});
