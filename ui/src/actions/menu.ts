import { openMenu } from '../kit/menu.svelte';
import { isEnabled, type Action, type Target } from './registry';

/** Opens a menu of actions on `target`, at the pointer or under an element. */
export function openActionMenu(at: MouseEvent | Element, actions: Action[], target: Target): void {
  const items = actions.map((action) => ({
    title: action.title,
    shortcut: action.shortcut,
    disabled: !isEnabled(action, target),
    run: () => action.run(target),
  }));
  openMenu(at, items);
}
