import { defineAction } from '../actions/registry';
import type { ExportFormat } from '../contract';
import { attempt } from '../core/attempt';
import { call } from '../core/bridge';
import { openDialog } from '../kit/dialogs';
import { ahead } from '../kit/lazy.svelte';
import { reportFailure, toast, withProgress } from '../kit/toasts.svelte';
import { defineSessionAction } from '../sessions/actions';
import { finding } from './finding.svelte';

defineSessionAction(
  { id: 'search.find', title: 'Find in session', shortcut: 'Mod+F' },
  ({ id }) => {
    const selected = getSelection()?.toString().trim();
    finding.open(id, selected && !selected.includes('\n') ? selected : finding.text);
  },
);

const loadSearch = ahead(() => import('./SearchDialog.svelte'));

export const searchSessions = defineAction({
  id: 'search.all',
  title: 'Search all sessions',
  shortcut: 'Mod+Shift+F',
  run: async () => openDialog((await loadSearch()).default, {}),
});

defineSessionAction({ id: 'search.index', title: 'Index this session again' }, ({ id }) =>
  attempt('index_again', { session: id }),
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
  defineSessionAction({ id: 'export.markdown', title: 'Export as Markdown' }, ({ id }) =>
    exportAs(id, 'markdown'),
  ),
  defineSessionAction({ id: 'export.json', title: 'Export as JSON' }, ({ id }) =>
    exportAs(id, 'json'),
  ),
  defineSessionAction({ id: 'export.copy', title: 'Copy as Markdown' }, async ({ id }) => {
    const copying = attempt('copy_session', { session: id });
    const copied = withProgress('Copying…', copying, { type: 'export', session: id });
    if (await copied) toast('Copied the session as Markdown.');
  }),
];
