import type { Schedule } from '../../contract';
import { workspaceAction } from '../../core/sessions/actions';
import { openDialog } from '../../kit/dialogs';

/** The list and the editor each lead to the other. */
async function openList(workspace: number): Promise<void> {
  const edit = (schedule?: Schedule) => openEditor(workspace, schedule);
  openDialog((await import('./SchedulesDialog.svelte')).default, { workspace, edit });
}

async function openEditor(workspace: number, schedule?: Schedule): Promise<void> {
  const back = () => openList(workspace);
  openDialog((await import('./EditorDialog.svelte')).default, { workspace, schedule, back });
}

export const listSchedules = workspaceAction(
  { id: 'schedule.list', title: 'Schedules…' },
  openList,
);

export const actions = [
  listSchedules,
  workspaceAction({ id: 'schedule.new', title: 'New schedule…' }, openEditor),
];
