import { expect, test } from 'vitest';
import { describe, matches } from './shortcut';

const plain = { code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test('Mod is Ctrl, or ⌘ on macOS', () => {
  expect(matches('Mod+N', { ...plain, key: 'n', ctrlKey: true }, false)).toBe(true);
  expect(matches('Mod+N', { ...plain, key: 'n', ctrlKey: true }, true)).toBe(false);
  expect(matches('Mod+N', { ...plain, key: 'n', metaKey: true }, true)).toBe(true);
});

test('an extra modifier makes another shortcut, unless the layout needs it', () => {
  const shifted = { ...plain, ctrlKey: true, shiftKey: true };
  expect(matches('Mod+N', { ...shifted, key: 'N' }, false)).toBe(false);
  expect(matches('Mod+/', { ...shifted, key: '/' }, false)).toBe(true);
});

test('letters work on a Cyrillic layout', () => {
  expect(matches('Mod+N', { ...plain, key: 'т', code: 'KeyN', ctrlKey: true }, false)).toBe(true);
});

test('shortcuts are written as the platform does', () => {
  expect(describe('Mod+Shift+N', false)).toBe('Ctrl+Shift+N');
  expect(describe('Mod+Shift+N', true)).toBe('⌘⇧N');
});
