// Everything that the user can do by name. Keys, menus and buttons all read this list.

import { describe, isComposing, matches } from '../../kit/shortcut';
import { bindable, isRebound } from './bindings.svelte';

/** What an action works on. Where a part is absent, it takes the active one. */
export interface Target {
  session?: number;
  workspace?: number;
}

export interface Action {
  id: string;
  title: string;
  /** Such as "Mod+Shift+N". Once the action is registered, it reads as the user has rebound it. */
  shortcut?: string;
  enabled?: (target: Target) => boolean;
  run: (target: Target) => unknown;
}

const registry = new Map<string, Action>();

export function registerAction(action: Action): void {
  if (registry.has(action.id)) throw new Error(`The action ${action.id} is declared twice`);
  registry.set(action.id, bindable(action));
}

export function allActions(): Action[] {
  return [...registry.values()];
}

export function isEnabled(action: Action, target: Target = {}): boolean {
  return action.enabled?.(target) ?? true;
}

/** For a feature that cannot import the action's own. It runs even if it is disabled, to say why. */
export function runAction(id: string): unknown {
  const action = registry.get(id);
  if (!action) throw new Error(`No action is called ${id}`);
  return action.run({});
}

/** The title with its shortcut, for a tooltip. */
export function hintFor({ title, shortcut }: Pick<Action, 'title' | 'shortcut'>): string {
  return shortcut ? `${title} (${describe(shortcut)})` : title;
}

export function actionsFor(event: KeyboardEvent): Action[] {
  return allActions().filter((it) => matches(it.shortcut, event) && isEnabled(it));
}

/** In a clash, the user's own choice wins, and otherwise the first. */
export function winnerOf<T extends { id: string }>(clashing: T[]): T | undefined {
  return clashing.find(({ id }) => isRebound(id)) ?? clashing[0];
}

/** Runs the action for a keystroke that nothing nearer has taken with `preventDefault`. */
export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event)) return;
  const action = winnerOf(actionsFor(event));
  if (!action || document.querySelector('dialog')) return;
  event.preventDefault();
  action.run({});
}
