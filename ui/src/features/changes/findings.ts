// The findings of a session's latest review, at the lines where they are today.

import type { ListedFinding } from '../../contract';
import { call } from '../../core/bridge';
import { positionOf } from '../links/open';

/** Leaves out one whose line has been rewritten or removed, as by its fix. */
export async function findingsToday(session: number): Promise<ListedFinding[]> {
  const followed = (await call('findings', { session })).map(async (listed) => {
    const { path, startLine: line, endLine } = listed.finding;
    const reference = { path, ...positionOf({ line, endLine }), origin: 'text' } as const;
    const at = { session, parent: null, id: listed.block };
    const found = await call('resolve_link', { session, reference, cwd: null, at, hover: false });
    const match = found.status === 'ok' ? found.matches[0] : undefined;
    if (!match?.line || match.trace?.type === 'gone') return [];
    const place = { startLine: match.line, endLine: match.endLine ?? match.line };
    return [{ ...listed, finding: { ...listed.finding, path: match.relativePath, ...place } }];
  });
  return (await Promise.all(followed)).flat();
}
