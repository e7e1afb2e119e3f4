// The Files tree as a flat list of rows.

import type { FolderEntry } from '../../contract';

export interface FileRow extends FolderEntry {
  level: number;
}

/** The folders that hold a path, from the root's own child down. */
export function foldersAbove(path: string): string[] {
  const names = path.split('/').slice(0, -1);
  return names.map((_, index) => names.slice(0, index + 1).join('/'));
}

export function fileRows(
  listings: ReadonlyMap<string, FolderEntry[]>,
  expanded: ReadonlySet<string>,
): FileRow[] {
  const rows: FileRow[] = [];
  const add = (folder: string, level: number) => {
    for (const entry of listings.get(folder) ?? []) {
      rows.push({ ...entry, level });
      if (entry.isFolder && expanded.has(entry.path)) add(entry.path, level + 1);
    }
  };
  add('', 1);
  return rows;
}
