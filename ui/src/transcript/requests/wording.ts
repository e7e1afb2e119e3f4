// What a request card says and offers.

import type { Answer, BlockState, Request } from '../../contract';
import { counted } from '../../kit/words';

export interface Decision {
  label: string;
  answer: Answer;
}

/** What will happen, as a sentence. */
export function titleOf(request: Request, fileCount: number, fromAgent: boolean): string {
  const who = fromAgent ? 'A sub-agent' : 'Codex';
  switch (request.type) {
    case 'command':
      return `${who} asks to run a command`;
    case 'fileChange':
      return `${who} asks to change ${fileCount > 0 ? counted(fileCount, 'file') : 'files'}`;
    case 'permissions':
      return `${who} asks for more access`;
    case 'questions':
      return `${who} has ${request.questions.length === 1 ? 'a question' : 'some questions'}`;
    case 'form': {
      const need = request.fields.length > 0 ? 'some details' : 'your approval';
      return `The ${request.server} server asks${fromAgent ? ', for a sub-agent,' : ''} for ${need}`;
    }
  }
}

/** Why, in Codex's words or else ours. */
export function reasonOf(request: Request): string | null {
  if (request.type === 'questions') return null;
  if (request.type === 'form') return request.message;
  return request.reason ?? "Codex's approval policy leaves this to you.";
}

/** The decisions besides Approve, Decline and a command's rule. */
export function furtherDecisions({ type }: Request): Decision[] {
  const forSession = {
    label: 'Allow for this session',
    answer: { type: 'approveForSession' },
  } as const;
  const cancel = { label: 'Refuse and end the turn', answer: { type: 'cancel' } } as const;
  if (type === 'command' || type === 'fileChange') return [forSession, cancel];
  return type === 'permissions' ? [forSession] : [];
}

const OUTCOMES: Record<Answer['type'], string> = {
  approve: 'Approved',
  approveForSession: 'Approved for this session',
  always: 'Approved, and always allowed',
  decline: 'Declined',
  cancel: 'Declined, and the turn ended',
  submit: 'Answered',
};

/** How a request that no longer waits came out. */
export function outcomeOf(state: BlockState, answer: Answer | null): string {
  if (answer) return OUTCOMES[answer.type];
  if (state === 'declined') return OUTCOMES.decline;
  return state === 'done' ? OUTCOMES.submit : 'Not answered';
}

/** A rule's words as a shell would take them, so that their boundaries show. */
export function ruleText(words: string[]): string {
  const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word))).join(' ');
}
