import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';

// On macOS, an import of `menu.svelte` would find `Menu.svelte` before `menu.svelte.ts`.
test('no import depends on letter case to find its file', () => {
  const files = readdirSync(resolve(import.meta.dirname, '..'), { recursive: true });
  const names = [...new Set(files.map((file) => String(file).replace(/\.ts$/, '')))];
  const folded = names.map((name) => name.toLowerCase());
  expect(folded).toContain('shell/shell.svelte');
  expect(folded.filter((name, at) => folded.indexOf(name) !== at)).toEqual([]);
});
