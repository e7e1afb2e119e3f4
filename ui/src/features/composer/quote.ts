import { focusComposer } from '../../core/focus';
import { insertInComposer } from './composer.svelte';
import { fold, isHuge } from './folds';

/** Adds text to the end of the active draft as a paragraph of its own, and goes there. */
export function quoteInComposer(text: string, as: 'quote' | 'code' = 'quote'): void {
  const field = focusComposer();
  if (!field) return;
  const body = text.trimEnd();
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const quoted = as === 'code' ? `${fence}\n${body}\n${fence}` : body.replace(/^/gm, '> ');
  const gap =
    field.value === '' || field.value.endsWith('\n\n')
      ? ''
      : field.value.endsWith('\n')
        ? '\n'
        : '\n\n';
  field.selectionStart = field.textLength;
  insertInComposer(`${gap}${isHuge(quoted) ? fold(quoted) : quoted}\n\n`);
}
