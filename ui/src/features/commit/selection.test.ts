import { expect, test } from 'vitest';
import type { CommitFile } from '../../contract';
import { Selection } from './selection.svelte';

/** A part is the session's own if its key starts with "own", and staged if that ends with "+". */
const file = (path: string, ...keys: string[]) =>
  ({
    file: { path },
    parts: keys.map((key) => ({
      key,
      kind: { type: 'whole' },
      own: key.startsWith('own') ? [[0, 1]] : [],
      landed: [],
      staged: key.endsWith('+') ? [[0, 1]] : [],
    })),
  }) as unknown as CommitFile;
const chosen = (selection: Selection) => selection.choices.map(({ key }) => key);

test('a file stays chosen whole after a hook has reformatted it', () => {
  const selection = new Selection();
  selection.files = [file('a', 'own a'), file('b', 'own b', 'own c', 'mine'), file('d', 'd')];
  const formatted = [file('a', 'A'), file('b', 'own b', 'C', 'mine'), file('d', 'own D')];
  expect(selection.followHook(formatted)).toEqual(['b']);
  expect(chosen(selection)).toEqual(['A', 'own b']);
});

test('an undo chooses what its commit held, and not what was staged beside it', () => {
  const selection = new Selection();
  selection.files = [file('notes', 'notes+')];
  selection.followUndo([file('a', 'a+', 'loose'), file('notes', 'notes+')]);
  expect(chosen(selection)).toEqual(['a+']);
});
