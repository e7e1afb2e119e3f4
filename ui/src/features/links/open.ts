// What can be done with a file that has been found.

import type { FilePosition } from '../../contract';
import { attempt } from '../../core/attempt';
import { call, messageOf } from '../../core/bridge';
import { toast } from '../../core/toasts.svelte';
import type { MenuItem } from '../../kit/menu.svelte';

type ScrollPosition = Partial<FilePosition>;

/** Fills in what a position leaves out. */
export function positionOf({ line, column, endLine }: ScrollPosition): FilePosition {
  return { line: line ?? null, column: column ?? null, endLine: endLine ?? null };
}

/** Opens a file in the user's editor, and shows any failure with its remedy. */
export async function openInEditor(
  session: number,
  path: string,
  line?: number | null,
  column?: number | null,
): Promise<void> {
  const position = positionOf({ line, column });
  const said = await call('open_file', { session, path, position }).catch(messageOf);
  if (said) toast(said);
}

export async function copyPath(text: string): Promise<void> {
  if (await attempt('copy_text', { text })) toast(`Copied ${text}`);
}

type FoundFile = ScrollPosition & { absolutePath: string; relativePath: string };

/** Each choice of a file's context menu. */
export const FILE_ACTIONS: Record<string, (session: number, file: FoundFile) => unknown> = {
  'Open in editor': (session, file) =>
    openInEditor(session, file.relativePath, file.line, file.column),
  'Copy path': (_, file) => copyPath(file.absolutePath),
  'Copy relative path': (_, file) => copyPath(file.relativePath),
  'Reveal in folder': (session, file) =>
    attempt('reveal_file', { session, path: file.relativePath }),
};

export function fileMenu(session: number, file: FoundFile): MenuItem[] {
  return Object.entries(FILE_ACTIONS).map(([title, act]) => ({
    title,
    run: () => act(session, file),
  }));
}
