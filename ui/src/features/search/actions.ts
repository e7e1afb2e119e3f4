import type { ExportFormat } from '../../contract';
import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { sessionAction } from '../../core/sessions/actions';
import { reportFailure, toast, withProgress } from '../../core/toasts.svelte';
import { openDialog } from '../../kit/dialogs';
import { preload } from '../../kit/lazy.svelte';
import { finding } from './finding.svelte';

const find = sessionAction(
  { id: 'search.find', title: 'Find in session', shortcut: 'Mod+F' },
  ({ id }) => {
    const selected = getSelection()?.toString().trim();
    finding.open(id, selected && !selected.includes('\n') ? selected : finding.text);
  },
);

const loadSearch = preload(() => import('./SearchDialog.svelte'));

export const searchSessions: Action = {
  id: 'search.all',
  title: 'Search all sessions',
  shortcut: 'Mod+Shift+F',
  run: async () => openDialog((await loadSearch()).default, {}),
};

const indexAgain = sessionAction(
  { id: 'search.index', title: 'Index this session again' },
  ({ id }) => attempt('index_again', { session: id }),
);

async function exportAs(session: number, format: ExportFormat): Promise<void> {
  try {
    const saved = call('export_session', { session, format });
    const path = await withProgress('Exporting…', saved, { type: 'export', session });
    if (path !== null) toast(`Exported to ${path}`);
  } catch (failure) {
    reportFailure(failure);
  }
}

export const exportActions = [
  sessionAction({ id: 'export.markdown', title: 'Export as Markdown' }, ({ id }) =>
    exportAs(id, 'markdown'),
  ),
  sessionAction({ id: 'export.json', title: 'Export as JSON' }, ({ id }) => exportAs(id, 'json')),
  sessionAction({ id: 'export.copy', title: 'Copy as Markdown' }, async ({ id }) => {
    const copying = attempt('copy_session', { session: id });
    const copied = withProgress('Copying…', copying, { type: 'export', session: id });
    if (await copied) toast('Copied the session as Markdown.');
  }),
];

export const actions = [find, searchSessions, indexAgain, ...exportActions];
