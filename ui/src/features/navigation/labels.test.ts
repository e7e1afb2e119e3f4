import { expect, test } from 'vitest';
import { tabLabels } from './labels';

const printed = (...tabs: [title: string, workspace?: string, branch?: string][]) =>
  tabLabels(tabs.map(([title, workspace = 'app', branch]) => ({ title, workspace, branch }))).map(
    ({ title, qualifier }) => (qualifier ? `${title} (${qualifier})` : title),
  );

test('tabs with one title say what else differs, and no more', () => {
  expect(printed(['Fix'], ['Add', 'site'])).toEqual(['Fix', 'Add']);
  expect(printed(['Fix'], ['Fix', 'site'])).toEqual(['Fix (app)', 'Fix (site)']);
  expect(printed(['Fix', 'app', 'main'], ['Fix', 'app', 'lectern/fix'])).toEqual([
    'Fix (main)',
    'Fix (fix)',
  ]);
  expect(printed(['Fix'], ['Fix'], ['Fix', 'site'])).toEqual([
    'Fix (app · 1)',
    'Fix (app · 2)',
    'Fix (site)',
  ]);
});

test('a long shared start gives way to the words that differ', () => {
  const start = 'Write tests for the';
  expect(printed([`${start} basket`], [`${start} till`], [start], ['Write docs'])).toEqual([
    '…basket',
    '…till',
    start,
    'Write docs',
  ]);
});
