import type { Terminal } from '../../contract';
import type { Action } from '../../core/actions/registry';
import { attempt } from '../../core/attempt';
import { call } from '../../core/bridge';
import { sessionAction } from '../../core/sessions/actions';
import { sessions } from '../../core/sessions/sessions.svelte';
import { reportFailure } from '../../core/toasts.svelte';
import { shown } from '../../core/transcript/transcript.svelte';
import { openDialog } from '../../kit/dialogs';
import { askBeforeEnding } from '../attention/programs';
import { quoteInComposer } from '../composer/quote';
import { holdKeys } from './held-keys';
import { panel } from './panel.svelte';

/** As many as a workspace can have. */
export const ACTION_LIMIT = 9;

let isOpening = false;

async function openShell(session: number): Promise<void> {
  if (isOpening) return;
  isOpening = true;
  holdKeys();
  // The two take their time side by side.
  void import('./TerminalPanel.svelte');
  const id = await call('open_terminal', { session, size: panel.likelySize }).catch(reportFailure);
  isOpening = false;
  if (id && session === sessions.activeId) panel.enter(session, id);
  else panel.leave();
}

export const toggleTerminal = sessionAction(
  { id: 'terminal.toggle', title: 'Toggle terminal', shortcut: 'Ctrl+`' },
  ({ id }) => {
    if (!panel.current) return openShell(id);
    if (panel.hasFocus || panel.focusing === panel.current.id) return panel.hide();
    holdKeys();
    panel.enter(id, panel.current.id);
  },
);

export const newTerminal = sessionAction({ id: 'terminal.new', title: 'New terminal' }, ({ id }) =>
  openShell(id),
);

/** An action on the terminal that the active session shows, or would show. */
function onCurrent(
  id: string,
  title: string,
  run: (terminal: Terminal) => unknown,
  applies: (terminal: Terminal) => boolean = () => true,
): Action {
  const enabled = () => !!panel.current && applies(panel.current);
  return { id, title, enabled, run: () => panel.current && run(panel.current) };
}

export const hideTerminal = onCurrent(
  'terminal.hide',
  'Hide terminal',
  () => panel.hide(),
  () => panel.isOpen,
);

export const closeTerminal = onCurrent('terminal.close', 'Close terminal', ({ id }) =>
  askBeforeEnding(
    'Close terminal',
    id,
    (program) => program.terminal === id,
    () => attempt('close_terminal', { terminal: id }),
  ),
);

const nextTerminal = onCurrent(
  'terminal.next',
  'Next terminal',
  (current) => {
    const next = panel.own[(panel.own.indexOf(current) + 1) % panel.own.length] ?? current;
    panel.enter(next.session, next.id);
  },
  () => panel.own.length > 1,
);

const toggleSpeech: Action = {
  id: 'terminal.screenReader',
  get title() {
    return `Turn ${panel.speaks.value ? 'off' : 'on'} the terminal's screen reader support`;
  },
  run: () => (panel.speaks.value = !panel.speaks.value),
};

export const sendSelection = onCurrent(
  'terminal.quote',
  'Send selection to the composer',
  () => quoteInComposer(panel.selection, 'code'),
  () => panel.selection !== '',
);

export const stopAction = onCurrent(
  'actions.stop',
  'Stop the action',
  ({ id }) => attempt('stop_terminal', { terminal: id }),
  ({ line, state }) => line !== null && state.type === 'running',
);

export const sendFailure = onCurrent(
  'actions.sendFailure',
  'Send the failure to Codex',
  async ({ id }) => {
    shown.transcript?.goToEnd();
    if (await attempt('send_action_failure', { terminal: id })) panel.hide();
  },
  ({ line, state }) => line !== null && state.type === 'exited' && state.code !== 0,
);

export const editActions = sessionAction(
  { id: 'actions.edit', title: 'Actions…' },
  async (session) => openDialog((await import('./ActionsDialog.svelte')).default, { session }),
);

/** Shows its terminal, and leaves the keyboard where it is. */
export async function runAction(session: number, name: string): Promise<void> {
  const size = panel.likelySize;
  const id = await call('run_action', { session, name, size }).catch(reportFailure);
  if (id) panel.show(session, id);
}

/** One for each place in a workspace's list. */
export const runners = Array.from({ length: ACTION_LIMIT }, (_, index): Action => {
  const name = () => (sessions.active && sessions.workspace?.actions[index])?.name;
  return {
    id: `actions.run${index + 1}`,
    get title() {
      return `Run ${name() ?? `action ${index + 1}`}`;
    },
    shortcut: `Mod+Alt+${index + 1}`,
    enabled: () => name() !== undefined,
    run: () => sessions.active && runAction(sessions.active.id, name() ?? ''),
  };
});

export const actions = [
  toggleTerminal,
  newTerminal,
  hideTerminal,
  closeTerminal,
  nextTerminal,
  toggleSpeech,
  sendSelection,
  editActions,
  stopAction,
  sendFailure,
  ...runners,
];
