export interface MenuItem {
  title: string;
  shortcut?: string;
  disabled?: boolean;
  /** Has a line above it. */
  startsGroup?: boolean;
  run: () => unknown;
}

export interface OpenMenu {
  x: number;
  y: number;
  items: MenuItem[];
  /** Gets the focus back. */
  opener: Element | null;
}

class MenuState {
  current = $state.raw<OpenMenu>();
}

export const menu = new MenuState();

/** Opens a menu at the pointer, or under an element. */
export function openMenu(at: MouseEvent | Element, items: MenuItem[]): void {
  const opener = document.activeElement;
  if (at instanceof Element) {
    const { left, bottom } = at.getBoundingClientRect();
    menu.current = { x: left, y: bottom, items, opener };
  } else {
    at.preventDefault();
    menu.current = { x: at.clientX, y: at.clientY, items, opener };
  }
}

export function closeMenu(): void {
  const opener = menu.current?.opener;
  menu.current = undefined;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

/** Whether the keystroke asks for the context menu. */
export function isMenuKey({ key, shiftKey }: KeyboardEvent): boolean {
  return key === 'ContextMenu' || (key === 'F10' && shiftKey);
}
