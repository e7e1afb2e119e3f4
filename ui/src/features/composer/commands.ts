// The slash commands. Any other word that starts with a slash is just text.

import type { Abilities, Session } from '../../contract';
import { call } from '../../core/bridge';
import { openDialog } from '../../kit/dialogs';
import { showChanges } from '../changes/actions';
import { rename } from '../sessions/actions';

interface SlashCommand {
  name: string;
  /** What may follow the name. Without it, nothing may. */
  hint?: string;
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
    run: ({ workspace }) => call('new_session', { workspace }),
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
