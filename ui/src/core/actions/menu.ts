import { openMenu } from '../../kit/menu.svelte';
import { isEnabled, type Action, type Target } from './registry';

/** Opens a menu of groups of actions on `target`, at the pointer or under an element. */
export function openActionMenu(at: MouseEvent | Element, groups: Action[][], target: Target): void {
  const items = groups.flatMap((actions, group) =>
    actions.map((action, index) => ({
      title: action.title,
      shortcut: action.shortcut,
      disabled: !isEnabled(action, target),
      run: () => action.run(target),
      startsGroup: group > 0 && index === 0,
    })),
  );
  openMenu(at, items);
}
