// A link's element, and what it stands for.

import type { BlockRef, FileReference, LinkState } from '../../contract';

/** Where a text's relative paths start. */
export interface Origin {
  session: number;
  /** The folder of the command or the document, which is tried before the root. */
  cwd?: string;
  /** The block that holds the text, from whose time its lines are followed. */
  at?: BlockRef;
}

export interface Link extends Origin {
  element: HTMLElement;
  reference: FileReference;
}

export const LINK = '[data-file-link]';

const links = new WeakMap<Element, Link>();

/** Makes an element a link. */
export function markLink(link: Link, state: LinkState): void {
  links.set(link.element, link);
  link.element.dataset.fileLink = state;
  link.element.setAttribute('role', 'link');
  link.element.tabIndex = 0;
}

/** The link that an event's target lies in. */
export function linkAt(target: EventTarget | null): Link | undefined {
  const element = target instanceof Element ? target.closest(LINK) : null;
  return element ? links.get(element) : undefined;
}
