// The keys of the composer's text area.

import type { Session } from '../../contract';
import { moved } from '../../kit/options';
import { isComposing, matches } from '../../kit/shortcut';
import { draftOf } from './draft.svelte';
import { SEND_ANYWAY, STEER } from './keys';
import { sendDraft, type SendOptions } from './sending';
import type { Suggester } from './suggester.svelte';

const CARET_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End'];

/** Acts on a keystroke, and says whether it took it. */
export function takeKey(event: KeyboardEvent, session: Session, list: Suggester): boolean {
  if (isComposing(event)) return false;
  const is = (shortcut: string) => matches(shortcut, event);
  const draft = draftOf(session.id);
  const isArrow = is('ArrowUp') || is('ArrowDown');
  const next = isArrow ? moved(event.key, list.index, list.options.length) : undefined;

  function send(manner?: SendOptions) {
    list.close();
    sendDraft(session, manner);
  }

  async function acceptOrSend(maySend: boolean) {
    // A quick typist's key means the list for what is typed, not the one still on show.
    if (list.isAsking) await list.settle();
    if (list.choice && !(maySend && list.isTypedOut)) list.accept(list.choice);
    else if (maySend) send();
  }

  if (next !== undefined) list.index = next;
  else if (is('Escape') && (list.isOpen || list.isAsking)) list.close();
  else if (is('!') && draft.text === '' && draft.isEmpty)
    [draft.text, draft.isCommand] = ['!', true];
  else if (is('Escape') && draft.isCommand) draft.isCommand = false;
  else if (is('Tab') && (list.choice || list.isAsking)) acceptOrSend(false);
  else if (is('Enter')) acceptOrSend(true);
  else if (is(STEER)) send({ steer: true });
  else if (is(SEND_ANYWAY)) send({ anyway: true });
  else {
    if (CARET_KEYS.includes(event.key)) list.close();
    if (!isArrow || draft.isCommand || !isAtAnEnd(event.target as HTMLTextAreaElement))
      return false;
    draft.recall(is('ArrowUp') ? 'older' : 'newer');
    // Down from the start of several lines also has to move the caret.
    return is('ArrowUp');
  }
  return true;
}

function isAtAnEnd({ selectionStart, selectionEnd, textLength }: HTMLTextAreaElement): boolean {
  return selectionEnd === 0 || selectionStart === textLength;
}
