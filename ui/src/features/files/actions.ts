import type { Action } from '../../core/actions/registry';
import { enterPane } from '../../core/panes/focus';

export const FILES_PANE = 'files';

export const showFiles: Action = {
  id: 'files.show',
  title: 'Show files',
  shortcut: 'Mod+Shift+E',
  run: () => enterPane(FILES_PANE),
};
