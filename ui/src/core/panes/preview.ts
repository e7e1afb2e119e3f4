// Which file each session previews. Any feature may point it at one.

import { SvelteMap } from 'svelte/reactivity';
import type { Trace } from '../../contract';
import { sessions } from '../sessions/sessions.svelte';
import { sidePane } from './panes.svelte';

export interface PreviewTarget {
  session: number;
  /** From the session's root, or absolute. */
  path: string;
  line?: number | null;
  endLine?: number | null;
  /** How a link was followed to here. */
  trace?: Trace;
}

export const PREVIEW_PANE = 'preview';

const targets = new SvelteMap<number, PreviewTarget>();
let viewsOnShow = 0;

/** What a session's preview shows. Reading it is reactive. */
export function previewOf(session: number | null): PreviewTarget | undefined {
  return session === null ? undefined : targets.get(session);
}

/** Points the preview at a file without opening its pane, for a pane that holds the preview. */
export function setPreview(session: number, path: string, line?: Line, endLine?: Line): void {
  targets.set(session, { session, path, line, endLine });
}

/** Shows a file, opening the pane unless a preview is already on show. It never takes the focus. */
export function showPreview(
  session: number,
  path: string,
  line?: Line,
  endLine?: Line,
  trace?: Trace,
): void {
  // The link can be another session's, as it is where attempts are compared.
  targets.set(sessions.activeId ?? session, { session, path, line, endLine, trace });
  if (viewsOnShow === 0) sidePane.openOver(PREVIEW_PANE);
  else sidePane.openings++;
}

/** Notes that a preview is on show, until the function that it returns is called. */
export function countView(): () => void {
  viewsOnShow++;
  return () => viewsOnShow--;
}

type Line = PreviewTarget['line'];
