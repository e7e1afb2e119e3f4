import { expect, test } from 'vitest';
import { folderOf } from './folder';

test.each([
  ['make', '/app'],
  ['cd web && npm test', '/app/web'],
  ["(cd 'my lib'; make)", '/app/my lib'],
  ['cd my\\ lib && make', '/app/my lib'],
  ['cd "/srv/x" && make', '/srv/x'],
  ['cd $OUT && make', '/app'],
  ['make && cd web', '/app'],
])('%s speaks from %s', (line, folder) => {
  expect(folderOf({ line, cwd: '/app' })).toBe(folder);
});
