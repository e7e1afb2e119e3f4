// What a request card says and offers.

import type { Answer, BlockState, Content, Request } from '../../contract';
import { counted } from '../../kit/words';

type Asked = Extract<Content, { kind: 'approval' }>;

interface Decision {
  label: string;
  answer: Answer;
}

/** What will happen, as a sentence. */
export function titleOf({ request, files, fromAgent }: Asked, waiting: boolean): string {
  const asks = waiting ? 'asks' : 'asked';
  const who = fromAgent ? 'A sub-agent' : 'Codex';
  switch (request.type) {
    case 'command':
      if (request.host) return `${who} ${asks} to connect to ${request.host}`;
      return `${who} ${asks} to ${request.input ? 'type into a running' : 'run a'} command`;
    case 'fileChange':
      return `${who} ${asks} to change ${files.length > 0 ? counted(files.length, 'file') : 'files'}`;
    case 'permissions':
      return `${who} ${asks} for more access`;
    case 'questions':
      return `${who} ${asks} ${request.questions.length === 1 ? 'a question' : 'some questions'}`;
    case 'form': {
      const need = request.fields.length > 0 ? 'some details' : 'your approval';
      return `The ${request.server} server ${asks}${fromAgent ? ', for a sub-agent,' : ''} for ${need}`;
    }
  }
}

/** Why, in Codex's words or else ours. */
export function reasonOf(request: Request): string | null {
  if (request.type === 'questions') return null;
  if (request.type === 'form') return request.message;
  return request.reason ?? "Codex's approval policy leaves this to you.";
}

const FURTHER = {
  approveForSession: 'Allow for this session',
  always: 'Always allow',
  allowHost: 'Always allow this host',
  blockHost: 'Always block this host',
  cancel: 'Refuse and end the turn',
};

/** The answers that Codex offers, or that work where it does not say. */
export function offersOf(request: Request): Answer['type'][] {
  switch (request.type) {
    case 'command':
      if (request.offers) return request.offers.map(({ type }) => type);
      return [
        'approve',
        'approveForSession',
        ...(request.rule ? ['always' as const] : []),
        'cancel',
      ];
    case 'fileChange':
      return ['approve', 'approveForSession', 'cancel'];
    case 'permissions':
      return ['approve', 'approveForSession'];
    case 'form':
      return ['approve', ...request.offers.map(({ type }) => type)];
    case 'questions':
      return [];
  }
}

/** The decisions besides Approve and Decline. */
export function furtherDecisions(request: Request): Decision[] {
  return offersOf(request).flatMap((type) =>
    type === 'approve' || type === 'decline' || type === 'submit'
      ? []
      : [{ label: FURTHER[type], answer: { type } }],
  );
}

const OUTCOMES: Record<Answer['type'], string> = {
  approve: 'Approved',
  approveForSession: 'Approved for this session',
  always: 'Approved, and always allowed',
  allowHost: 'Approved, and the host is always allowed',
  blockHost: 'Declined, and the host is always blocked',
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
