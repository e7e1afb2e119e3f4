import { expect, test } from 'vitest';
import { describe, matches, parse, shortcutFor } from './shortcut';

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

test('digits work on a French layout', () => {
  expect(matches('Mod+1', { ...plain, key: '&', code: 'Digit1', ctrlKey: true }, false)).toBe(true);
});

test('a shortcut is read in any letter case and order', () => {
  expect(['shift + MOD + k', 'Cmd+Up', 'ctrl+shift+/', 'f5'].map((it) => parse(it))).toEqual([
    'Mod+Shift+K',
    'Meta+ArrowUp',
    'Ctrl+/',
    'F5',
  ]);
  for (const wrong of ['', 'Mod', 'Mod+', 'Hyper+K', 'Mod+KK'])
    expect(parse(wrong)).toBeUndefined();
});

test('a keystroke matches the shortcut that it makes', () => {
  for (const isMac of [false, true]) {
    for (const [key, code] of Object.entries({
      K: 'KeyK',
      ' ': 'Space',
      '+': 'Equal',
      т: 'KeyN',
    })) {
      const stroke = { ...plain, key, code, ctrlKey: true, shiftKey: true };
      expect(matches(shortcutFor(stroke, isMac), stroke, isMac)).toBe(true);
    }
  }
  expect(shortcutFor({ ...plain, key: 'Control', ctrlKey: true })).toBeUndefined();
});
