// Links in a command's line and in its output.

import type { Block, BlockRef } from '../../contract';
import { call } from '../../core/bridge';
import { parseHtml } from '../../kit/html';
import { folderOf } from './folder';
import { linkOutput } from './linker';

/** While output streams or scrolls, links wait for it to rest this long. */
const REST_MS = 100;
/** How far up a row's heading is looked for. */
const HEADING_REACH = 300;

/** An attachment for the element that holds a command's line, which runs in `cwd`. */
export function commandLinks({ session }: BlockRef, cwd: string) {
  return (line: Element) =>
    linkOutput(
      line,
      { session, cwd },
      () => [line],
      async () => [],
    );
}

/**
 * An attachment for the element that holds some lines of output. Make a new one whenever they change.
 * `selector` finds the lines, and `first` is the index of the first in the whole output.
 */
export function outputLinks(at: BlockRef, { content }: Block, selector: string, first: number) {
  const cwd = content.kind === 'command' ? folderOf(content.command) : undefined;
  const above = async () => {
    const count = Math.max(0, Math.min(first, HEADING_REACH));
    if (count === 0) return [];
    const lines = await call('output_lines', { at, from: first - count, count });
    return lines.map((line) => parseHtml(line).textContent ?? '');
  };
  return (host: Element) => {
    const lines = () => [...host.querySelectorAll(selector)];
    const link = () => linkOutput(host, { session: at.session, cwd, at }, lines, above);
    const timer = setTimeout(link, REST_MS);
    return () => clearTimeout(timer);
  };
}
