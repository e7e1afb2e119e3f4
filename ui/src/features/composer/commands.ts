// The slash commands. Any other word that starts with a slash is just text.

import type { Abilities, Session } from '../../contract';
import { runAction } from '../../core/actions/registry';
import { call } from '../../core/bridge';
import { destinationFor } from '../../core/sessions/destination';
import { draftInstructions } from '../../core/sessions/instructions';
import { openDialog } from '../../kit/dialogs';
import { askAside } from '../aside/aside.svelte';
import { showChanges } from '../changes/actions';
import { setGoal } from '../goal/actions';
import { goToSession } from '../palette/actions';
import { rename } from '../sessions/actions';
import { openSetup } from '../setup/open';
import { chooseModel, pickAccess, pickModel } from './choices/choices.svelte';
import { draftOf } from './draft.svelte';
import { newSession } from './starting';

interface SlashCommand {
  name: string;
  /** What may follow the name. Without it, nothing may. */
  hint?: string;
  needsWords?: boolean;
  description: string;
  needs?: keyof Abilities;
  /** Absent where the core carries it out. */
  run?: (session: Session, words: string) => unknown;
  /** Whether the words after the name then go to Codex, as a message. */
  sendsWords?: boolean;
}

export const COMMANDS: SlashCommand[] = [
  {
    name: '/new',
    description: 'Start a new session',
    run: ({ workspace }) => newSession.run({ workspace }),
  },
  {
    name: '/rename',
    hint: '<title>',
    description: 'Rename this session',
    run: ({ id }, title) =>
      title ? call('rename_session', { session: id, title }) : rename.run({ session: id }),
  },
  {
    name: '/diff',
    description: 'Show the latest changes',
    run: () => showChanges({ type: 'latest' }),
  },
  {
    name: '/plan',
    hint: '[message]',
    description: 'Turn plan mode on or off',
    needs: 'planMode',
    run: ({ id, choices }, words) =>
      call('choose', { session: id, choice: { type: 'plan', on: !!words || !choices.plan } }),
    sendsWords: true,
  },
  {
    name: '/review',
    hint: '[branch <name> | commit <id> | your words]',
    description: 'Review the uncommitted changes, or what you name',
    needs: 'review',
  },
  { name: '/compact', description: 'Summarise the conversation to free context', needs: 'compact' },
  {
    name: '/model',
    hint: '[name]',
    description: 'Choose the model',
    run: (session, name) => (name ? chooseModel(session, name) : pickModel.run({})),
  },
  { name: '/permissions', description: 'Choose the access', run: () => pickAccess.run({}) },
  {
    name: '/status',
    description: 'Show the model, the access, the context and the limits',
    run: async (session) =>
      openDialog((await import('./StatusDialog.svelte')).default, { session }),
  },
  {
    name: '/goal',
    hint: '[objective | pause | resume | clear]',
    description: 'Have Codex keep working towards a goal',
    needs: 'goals',
    async run({ id: session, goal }, words) {
      const word = words.toLowerCase();
      if (word === 'pause' || word === 'resume' || word === 'clear') {
        return call(`${word}_goal`, { session });
      }
      if (!words || word === 'edit') return setGoal.run({ session });
      const isOver =
        goal?.status === 'complete' ||
        (goal?.status === 'budgetLimited' && words !== goal.objective);
      const token_budget = isOver ? null : (goal?.tokenBudget ?? null);
      const to = await destinationFor(session, words);
      return call('set_goal', { session: to, objective: words, token_budget });
    },
  },
  {
    name: '/side',
    hint: '<question>',
    needsWords: true,
    description: 'Ask something without adding it to the session',
    needs: 'fork',
    run: ({ id }, question) => askAside(id, question),
  },
  {
    name: '/fork',
    description: 'Copy this session into a new one',
    needs: 'fork',
    run: () => runAction('branch.fork'),
  },
  {
    name: '/attempts',
    hint: '[message]',
    description: 'Send a message to several sessions, and compare them',
    run({ id }, text) {
      draftOf(id).restore({ text, images: [] });
      return runAction('attempts.start');
    },
  },
  { name: '/resume', description: 'Go to another session', run: () => goToSession.run({}) },
  { name: '/mcp', description: 'Show the MCP servers', run: () => openSetup('mcp') },
  { name: '/skills', description: 'Show the skills', run: () => openSetup('skills') },
  { name: '/hooks', description: 'Show the hooks', run: () => openSetup('hooks') },
  {
    name: '/init',
    description: 'Have the agent draft an AGENTS.md',
    run: ({ id }) => draftInstructions(id),
  },
  {
    name: '/help',
    description: 'List the commands, prompts and keys',
    async run({ id }) {
      openDialog((await import('./HelpDialog.svelte')).default, { session: id });
    },
  },
];

/** The command that a draft starts with, and the words after it. */
export function commandIn(text: string): { command: SlashCommand; words: string } | undefined {
  const name = /^\s*(\/[a-z]+)(?!\S)/.exec(text);
  const command = name && COMMANDS.find((command) => command.name === name[1]);
  return command ? { command, words: text.slice(name[0].length).trim() } : undefined;
}
