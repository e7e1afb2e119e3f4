import { allBindings, type Binding } from './bindings.svelte';

/** Each subject has the bindings whose ids begin with one of its words, in that order. */
const SUBJECTS = {
  Writing: ['composer'],
  Reading: ['transcript', 'search', 'files', 'changes'],
  Sessions: ['workspace', 'worktree', 'attempts', 'session', 'attention'],
  Tabs: ['tab'],
};

/** Every binding, under a heading. */
export function bindingsBySubject(): [subject: string, bindings: Binding[]][] {
  const all = allBindings();
  const under = (word: string) => all.filter(({ id }) => id.startsWith(`${word}.`));
  const named = Object.entries(SUBJECTS).map(([subject, words]): [string, Binding[]] => [
    subject,
    words.flatMap(under),
  ]);
  const listed = new Set(named.flatMap(([, bindings]) => bindings));
  return [...named, ['Window', all.filter((binding) => !listed.has(binding))]];
}
