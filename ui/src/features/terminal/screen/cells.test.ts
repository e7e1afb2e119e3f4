// @vitest-environment happy-dom

import { Terminal } from '@xterm/xterm';
import { expect, test } from 'vitest';
import { Rows } from './cells';

test('a path is found in its cells, after wide characters and across a wrap', async () => {
  const xterm = new Terminal({ cols: 12, rows: 4 });
  await new Promise<void>((parsed) => xterm.write('ok\r\n日本 src/e\u0301/main.rs:7 x', parsed));
  const rows = new Rows(xterm.buffer.active, 0, 4);
  expect(rows.text).toBe('ok\n日本 src/e\u0301/main.rs:7 x\n\n');
  expect(rows.cellsOf(6, 16)).toEqual([
    { row: 1, start: 5, end: 12, text: 'src/e\u0301/m' },
    { row: 2, start: 0, end: 8, text: 'ain.rs:7' },
  ]);
});
