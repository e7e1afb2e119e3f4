import type { Block } from '../../contract';

/** Whether it is a search that exited with 1 only because it had nothing to show. */
export function foundNothing({ content }: Block): boolean {
  if (content.kind !== 'command' || content.lines > 0) return false;
  const { exitCode, explores } = content.command;
  return exitCode === 1 && explores.some(({ verb }) => verb === 'search');
}

export function hasFailed(block: Block): boolean {
  return block.state === 'failed' && !foundNothing(block);
}
