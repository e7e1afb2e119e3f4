import { expect, test } from 'vitest';
import { bindable, rebind } from '../../core/actions/bindings.svelte';
import { clashesAmong, vetted } from './clashes';

const one = bindable({ id: 'a.one', title: 'One', shortcut: 'Mod+N' });
const two = bindable({ id: 'a.two', title: 'Two', shortcut: 'Mod+T' });
bindable({ id: 'a.next', title: 'Next', shortcut: 'Mod+T', scope: 'find' });

test('a chosen key replaces the usual one, and a clash is named once', () => {
  rebind({ 'a.one': 'mod + t', 'a.two': 'Mod+T' });
  expect(one.shortcut).toBe('Mod+T');
  expect(clashesAmong(['a.one', 'a.two'])).toEqual([
    expect.stringContaining('T is the key of both “One” and “Two”.'),
  ]);
  rebind({ 'a.two': '' });
  expect([one.shortcut, two.shortcut]).toEqual(['Mod+N', undefined]);
});

test('what cannot be used is left out, with the reason', () => {
  const { usable, mistakes } = vetted({
    'a.one': 'Mod+C',
    'a.two': 'Hyper+T',
    'a.next': '',
    'a.gone': 'F1',
  });
  expect(usable).toEqual({ 'a.next': '' });
  expect(mistakes.join(' ')).toMatch(/needed for typing.*no shortcut.*No action has the id a.gone/);
  expect(vetted({ 'a.one': 'x', 'a.two': 'Enter' }).usable).toEqual({});
});
