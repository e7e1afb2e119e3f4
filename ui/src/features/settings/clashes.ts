// What can be wrong with a choice of shortcut.

import { allBindings, type Binding } from '../../core/actions/bindings.svelte';
import { describe, parse } from '../../kit/shortcut';

const EDITING = /^(Mod\+[ACVXZ]|Mod\+Shift\+Z|(Shift\+)?(.|Space|Tab|Backspace|Delete|Home|End))$/;
/** The composer can tell when these are meant for it, and an action cannot. */
const MOVING = /^(Shift\+)?(Enter|Arrow\w+)$/;

const isSame = (one?: string, other?: string) =>
  !!one && !!other && describe(parse(one) ?? one) === describe(parse(other) ?? other);

/** The others that have this key. The find bar's keys are meant to stand in for others. */
export function clashesOf({ id, scope }: Binding, shortcut?: string): Binding[] {
  return allBindings().filter(
    (other) =>
      other.id !== id &&
      (other.scope === 'find') === (scope === 'find') &&
      isSame(other.shortcut, shortcut),
  );
}

/** Why a binding cannot have this key at all. */
export function refusalOf({ scope }: Binding, shortcut: string): string | undefined {
  const asMod = shortcut.replace(describe('Mod'), 'Mod');
  const isNeeded = EDITING.test(asMod) || (scope !== 'composer' && MOVING.test(shortcut));
  return isNeeded ? `${describe(shortcut)} is needed for typing.` : undefined;
}

/** The user's shortcuts without those that cannot be used, and a sentence for each of those. */
export function vetted(written: Record<string, string>) {
  const usable: Record<string, string> = {};
  const mistakes: string[] = [];
  for (const [id, keys] of Object.entries(written)) {
    const binding = allBindings().find((it) => it.id === id);
    const shortcut = parse(keys);
    const refusal = binding && shortcut && refusalOf(binding, shortcut);
    if (!binding) mistakes.push(`No action has the id ${id}.`);
    else if (keys && !shortcut) mistakes.push(`${id}: “${keys}” is no shortcut, such as Mod+T.`);
    else if (refusal) mistakes.push(`${id}: ${refusal}`);
    else usable[id] = keys;
  }
  return { usable, mistakes };
}

/** A sentence for each key that one of `ids` shares. */
export function clashesAmong(ids: string[]): string[] {
  const own = allBindings().filter(({ id }) => ids.includes(id));
  const sentences = own.flatMap((binding) =>
    clashesOf(binding, binding.shortcut).map((other) => {
      const titles = [binding.title, other.title].sort().join('” and “');
      return `${describe(binding.shortcut ?? '')} is the key of both “${titles}”.`;
    }),
  );
  return [...new Set(sentences)];
}
