// Which key does what: the usual shortcuts, with the user's own in their place.

import { describe, parse } from '../../kit/shortcut';

/** Whatever a key can be bound to. Every action is one. */
export interface Binding {
  id: string;
  title: string;
  shortcut?: string;
  /** Where it works, for one that is no action. The composer or the find bar runs it. */
  scope?: 'composer' | 'find';
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity
const known = new Map<string, { binding: Binding; usual?: string }>();
let chosen = $state.raw<Record<string, string>>({});

/** From now on, reading `shortcut` gives the key that the user has chosen, if they have. */
export function bindable<T extends Binding>(binding: T): T {
  const { id, shortcut: usual } = binding;
  known.set(id, { binding, usual });
  const get = () => {
    const written = chosen[id];
    return written === '' ? undefined : ((written && parse(written)) ?? usual);
  };
  return Object.defineProperty(binding, 'shortcut', { get, enumerable: true });
}

/** Takes the user's shortcuts, by id, as the settings have them. */
export function rebind(shortcuts: Record<string, string>): void {
  chosen = shortcuts;
}

export function isRebound(id: string): boolean {
  return chosen[id] !== undefined;
}

export function allBindings(): Binding[] {
  return [...known.values()].map(({ binding }) => binding);
}

export function usualShortcut(id: string): string | undefined {
  return known.get(id)?.usual;
}

/** For a feature that cannot import the binding. */
export function shortcutOf(id: string): string | undefined {
  return known.get(id)?.binding.shortcut;
}

/** Its key as this platform writes it, or an empty string. */
export function keyOf(id: string): string {
  return describe(shortcutOf(id) ?? '');
}
