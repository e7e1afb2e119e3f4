// What Enter does with a draft: a command is run, and anything else goes to the core.

import type { Draft, DraftProblem, Session } from '../../contract';
import { call } from '../../core/bridge';
import { shown } from '../../core/transcript/transcript.svelte';
import { hasComments, loadComments } from '../changes/comments.svelte';
import { whyUnsupported } from './choices/offers.svelte';
import { commandIn } from './commands';
import { draftOf } from './draft.svelte';
import { destinationOf } from './place.svelte';

export interface SendOptions {
  steer?: boolean;
  /** Overrules whatever would hold the draft back. */
  anyway?: boolean;
}

/** It waits for an image that has just been pasted, and sends nothing if that fails. */
export function sendDraft(session: Session, options: SendOptions = {}): void {
  const { attaching } = draftOf(session.id);
  if (attaching) attaching.then((isWhole) => isWhole && sendNow(session, options));
  else sendNow(session, options);
}

function sendNow(session: Session, { steer = false, anyway = false }: SendOptions): void {
  const open = draftOf(session.id);
  if (open.isEmpty && !hasComments(session.id)) return;
  if (open.isCommand) {
    return open.send(async (draft) => {
      shown.transcript?.goToEnd();
      const line = draft.text.slice(1);
      await call('run_user_command', { session: await destinationOf(session, draft), line });
      return [];
    });
  }

  async function deliver({ text, images }: Draft): Promise<DraftProblem[]> {
    shown.transcript?.goToEnd();
    const draft = { text: text.trimEnd(), images };
    const hadComments = hasComments(session.id);
    const to = await destinationOf(session, draft);
    const problems = await call('send_draft', { session: to, draft, steer, anyway });
    if (hadComments) loadComments(to);
    return problems;
  }

  open.send(async (draft) => {
    const found = commandIn(draft.text);
    if (!found) return deliver(draft);
    const { command, words } = found;
    const stray = words && !command.hint ? 'This command takes nothing after it.' : undefined;
    const lacking = !words && command.needsWords ? `Add ${command.hint} after it.` : undefined;
    const message = stray ?? lacking ?? whyUnsupported(session, command.needs);
    if (message) return anyway ? deliver(draft) : [{ text: command.name, message }];
    if (!command.run) return deliver(draft);
    await command.run(session, words);
    if (command.sendsWords && words) return deliver({ ...draft, text: words });
    open.images = [...draft.images, ...open.images];
    return [];
  });
}
