// What can be done with a file that has been found.

import type { Failure, FilePosition } from '../../contract';
import { attempt } from '../../core/attempt';
import { call, messageOf } from '../../core/bridge';
import { hostOf } from '../../core/hosts/hosts.svelte';
import { showPreview } from '../../core/panes/preview';
import { toast } from '../../core/toasts.svelte';
import type { MenuItem } from '../../kit/menu.svelte';

type ScrollPosition = Partial<FilePosition>;

/** Fills in what a position leaves out. */
export function positionOf({ line, column, endLine }: ScrollPosition): FilePosition {
  return { line: line ?? null, column: column ?? null, endLine: endLine ?? null };
}

/**
 * Opens a file in the user's editor, and shows any failure with its remedy.
 * A remote file that no editor can reach is previewed instead.
 */
export async function openInEditor(
  session: number,
  path: string,
  line?: number | null,
  column?: number | null,
): Promise<void> {
  const position = positionOf({ line, column });
  const said = await call('open_file', { session, path, position }).catch((failure: Failure) => {
    if (hostOf(session) && failure.code === 'UNSUPPORTED_EDITOR') showPreview(session, path, line);
    return messageOf(failure);
  });
  if (said) toast(said);
}

export async function copyPath(text: string): Promise<void> {
  if (await attempt('copy_text', { text })) toast(`Copied ${text}`);
}

type FoundFile = ScrollPosition & { absolutePath: string; relativePath: string };

type FileAction = (session: number, file: FoundFile) => unknown;

const ANYWHERE: Record<string, FileAction> = {
  'Open in editor': (session, file) =>
    openInEditor(session, file.relativePath, file.line, file.column),
  'Copy path': (_, file) => copyPath(file.absolutePath),
  'Copy relative path': (_, file) => copyPath(file.relativePath),
};

const ON_THIS_MACHINE: Record<string, FileAction> = {
  'Reveal in folder': (session, file) =>
    attempt('reveal_file', { session, path: file.relativePath }),
};

/** Each choice of a file's context menu, with its title. */
export function fileActions(session: number): [string, FileAction][] {
  return Object.entries(hostOf(session) ? ANYWHERE : { ...ANYWHERE, ...ON_THIS_MACHINE });
}

export function fileMenu(session: number, file: FoundFile): MenuItem[] {
  return fileActions(session).map(([title, act]) => ({
    title,
    run: () => act(session, file),
  }));
}
