// The keys of the composer's text area.

import type { Session } from '../../contract';
import { actionsFor, winnerOf } from '../../core/actions/registry';
import { moved } from '../../kit/options';
import { isComposing, matches } from '../../kit/shortcut';
import { insertInComposer } from './insert';
import { draftOf } from './draft.svelte';
import { NEW_LINE, RECALL_NEWER, RECALL_OLDER, SEND, SEND_ANYWAY, SHELL, STEER } from './keys';
import { sendDraft, type SendOptions } from './sending';
import type { Suggester } from './suggester.svelte';

const CARET_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End'];

/** Acts on a keystroke, and says whether it took it. */
export function takeKey(event: KeyboardEvent, session: Session, list: Suggester): boolean {
  if (isComposing(event)) return false;
  const is = (shortcut?: string) => matches(shortcut, event);
  const draft = draftOf(session.id);
  const isArrow = is('ArrowUp') || is('ArrowDown');
  const next = isArrow ? moved(event.key, list.index, list.options.length) : undefined;

  function send(manner?: SendOptions) {
    list.close();
    sendDraft(session, manner);
  }

  const own = [SEND, STEER, SEND_ANYWAY, NEW_LINE].filter(({ shortcut }) => is(shortcut));
  const binding = own.length ? winnerOf([...own, ...actionsFor(event)]) : undefined;

  /** What the key is bound to. */
  function meaning(): (() => void) | undefined {
    if (binding === SEND) return () => send();
    if (binding === STEER) return () => send({ steer: true });
    if (binding === SEND_ANYWAY) return () => send({ anyway: true });
    if (binding === NEW_LINE) return () => insertInComposer('\n');
  }

  async function acceptOr(otherwise?: () => void) {
    // A quick typist's key means the list for what is typed, not the one still on show.
    if (list.isAsking) await list.settle();
    if (list.choice && !(otherwise && list.isTypedOut)) list.accept(list.choice);
    else otherwise?.();
  }

  const bound = meaning();
  if (next !== undefined) list.index = next;
  else if (is('Escape') && (list.isOpen || list.isAsking)) list.close();
  else if (is(SHELL.shortcut) && draft.text === '' && draft.isEmpty)
    [draft.text, draft.isCommand] = ['!', true];
  else if (is('Escape') && draft.isCommand) draft.isCommand = false;
  else if (is('Tab') && (list.choice || list.isAsking)) acceptOr();
  else if (is('Enter') && (list.choice || list.isAsking)) acceptOr(bound);
  // The field breaks the line by itself, and then also scrolls to the caret.
  else if (binding === NEW_LINE && (is('Enter') || is('Shift+Enter'))) return false;
  else if (bound) bound();
  else {
    if (CARET_KEYS.includes(event.key)) list.close();
    const direction = is(RECALL_OLDER.shortcut) ? 'older' : is(RECALL_NEWER.shortcut) && 'newer';
    if (!direction || draft.isCommand) return false;
    if (isArrow && !isAtAnEnd(event.target as HTMLTextAreaElement)) return false;
    draft.recall(direction);
    // Down from the start of several lines also has to move the caret.
    return !is('ArrowDown');
  }
  return true;
}

function isAtAnEnd({ selectionStart, selectionEnd, textLength }: HTMLTextAreaElement): boolean {
  return selectionEnd === 0 || selectionStart === textLength;
}
