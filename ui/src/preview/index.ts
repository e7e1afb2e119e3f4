// Which file each session previews. The views load on first need.

import { SvelteMap } from 'svelte/reactivity';
import { definePane, sidePane } from '../panes/panes.svelte';
import { sessions } from '../sessions/sessions.svelte';

export interface PreviewTarget {
  session: number;
  /** From the session's root, or absolute. */
  path: string;
  line?: number | null;
  endLine?: number | null;
}

const targets = new SvelteMap<number, PreviewTarget>();
let viewsOnShow = 0;

const pane = definePane({
  id: 'preview',
  title: 'Preview',
  load: () => import('./Preview.svelte'),
  listed: () => previewOf(sessions.activeId) !== undefined,
});

/** What a session's preview shows. Reading it is reactive. */
export function previewOf(session: number | null): PreviewTarget | undefined {
  return session === null ? undefined : targets.get(session);
}

/** Points the preview at a file without opening its pane, for a pane that holds the preview. */
export function setPreview(session: number, path: string, line?: Line, endLine?: Line): void {
  targets.set(session, { session, path, line, endLine });
}

/** Shows a file, opening the pane unless a preview is already on show. It never takes the focus. */
export function showPreview(session: number, path: string, line?: Line, endLine?: Line): void {
  setPreview(session, path, line, endLine);
  if (viewsOnShow === 0) sidePane.open(pane);
}

/** Notes that a preview is on show, until the function that it returns is called. */
export function countView(): () => void {
  viewsOnShow++;
  return () => viewsOnShow--;
}

type Line = PreviewTarget['line'];
