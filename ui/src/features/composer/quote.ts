// Text from elsewhere in the window, put into the composer.

import { focusComposer } from '../../core/focus';
import { insertInComposer } from './insert';
import { fold, isHuge } from './folds';

/** Adds a paragraph to the end of the active session's draft, ready for the user's words. */
export function quoteInComposer(text: string, as: 'quote' | 'code' = 'quote'): void {
  const field = focusComposer();
  if (!field) return;
  const lines = text.replace(/^\s*\n/, '').trimEnd();
  const quoted = as === 'code' ? fenced(lines) : lines.replace(/^(?=.)/gm, ' ').replace(/^/gm, '>');
  const end = field.value.slice(-2);
  const gap = !end || end === '\n\n' ? '' : end.endsWith('\n') ? '\n' : '\n\n';
  field.selectionStart = field.selectionEnd = field.value.length;
  insertInComposer(`${gap}${isHuge(quoted) ? fold(quoted) : quoted}\n\n`);
  field.scrollTop = field.scrollHeight;
}

function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${code}\n${fence}`;
}
