// How the user likes diffs shown.

import { sidePane } from '../../core/panes/panes.svelte';
import { Remembered } from '../../core/remembered.svelte';

/** A choice that depends on the room, and so is kept for the pane and for the whole window. */
function byRoom(key: string, inWindowAtFirst?: boolean): { value: boolean } {
  const inPane = new Remembered<boolean>(key, false);
  const inWindow = new Remembered<boolean>(`${key}-filled`, inWindowAtFirst ?? inPane.value);
  const now = () => (sidePane.fills ? inWindow : inPane);
  return {
    get value() {
      return now().value;
    },
    set value(value) {
      now().value = value;
    },
  };
}

export const sideBySide = byRoom('diff-side-by-side');
export const fileList = byRoom('diff-file-list', true);
export const ignoreWhitespace = new Remembered<boolean>('diff-ignore-whitespace', false);
export const wrapLines = new Remembered<boolean>('diff-wrap', true);
