// Actions, sessions and files, as one kind of row.

import { allActions, isEnabled } from '../../core/actions/registry';
import { placeName } from '../../core/hosts/hosts.svelte';
import { showPreview } from '../../core/panes/preview';
import { sessions, titleOf } from '../../core/sessions/sessions.svelte';
import { showSession } from '../../core/sessions/show';
import { fold, type Kind } from './match';

export interface PaletteEntry {
  kind: Kind;
  title: string;
  detail?: string;
  shortcut?: string;
  /** What a query is matched against. */
  name: string;
  run: () => unknown;
}

/** Those that can be done now, by title. */
export function actionEntries(): PaletteEntry[] {
  return allActions()
    .filter((action) => action.id !== 'palette.open' && isEnabled(action))
    .sort((a, b) => a.title.localeCompare(b.title))
    .map(({ title, shortcut, run }) => {
      return { kind: 'action', title, shortcut, name: fold(title), run: () => run({}) };
    });
}

/** The latest first, but the active one after the other open ones, and the closed ones last. */
export function sessionEntries(): PaletteEntry[] {
  const names = new Map(sessions.workspaces.map((it) => [it.id, placeName(it)]));
  const active = sessions.activeId;
  return [...sessions.byId.values()]
    .filter(({ workspace }) => names.has(workspace))
    .sort(
      (a, b) =>
        +a.closed - +b.closed ||
        +(a.id === active) - +(b.id === active) ||
        b.updatedAt - a.updatedAt,
    )
    .map((session) => {
      const [title, place] = [titleOf(session), names.get(session.workspace)];
      const detail = session.closed ? `${place} · Closed` : place;
      const run = () => showSession(session.id);
      return { kind: 'session', title, detail, name: fold(`${title} ${place}`), run };
    });
}

export function fileEntry(session: number, path: string, line?: number): PaletteEntry {
  const slash = path.lastIndexOf('/');
  return {
    kind: 'file',
    title: path.slice(slash + 1) + (line ? `:${line}` : ''),
    detail: path.slice(0, Math.max(0, slash)),
    name: path,
    run: () => showPreview(session, path, line),
  };
}
