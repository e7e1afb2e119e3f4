// What the pointer and the keyboard do to links. One set of listeners serves them all.

import { untrack } from 'svelte';
import { isMenuKey, openMenu } from '../../kit/menu.svelte';
import { takesEveryKey } from '../../kit/shortcut';
import { linkAt, type Link } from './link';
import { fileActions } from './open';
import { destinationOf, tooltip } from './tooltip.svelte';

const HOVER_MS = 200;
/** Long enough for the pointer to cross from a link to its tooltip. */
const LINGER_MS = 120;
/** A press that moves further is selecting text. */
const DRAG_PX = 4;

let hovered: Element | undefined;
let showing: ReturnType<typeof setTimeout> | undefined;
let hiding: ReturnType<typeof setTimeout> | undefined;
let press: PointerEvent | undefined;

export function listenToLinks(): void {
  addEventListener('pointerover', ({ target }) => hover(target));
  addEventListener('pointerout', ({ relatedTarget }) => relatedTarget ?? hover(null));
  // An effect that moves the focus must not come to depend on the tooltip.
  addEventListener('focusin', (event) => untrack(() => onfocusin(event)));
  // These come first, since a link may lie in a button, and Escape would otherwise stop the turn.
  addEventListener('pointerdown', onpointerdown, true);
  addEventListener('click', onclick, true);
  addEventListener('keydown', onkeydown, true);
  addEventListener('contextmenu', (event) => {
    const link = linkAt(event.target);
    if (link) showMenu(link, event);
  });
}

function isInTooltip(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('[data-link-tooltip]') !== null;
}

function hover(target: EventTarget | null): void {
  const link = isInTooltip(target) ? tooltip.lookup?.link : linkAt(target);
  if (link?.element === hovered) return;
  hovered = link?.element;
  clearTimeout(showing);
  clearTimeout(hiding);
  const shown = tooltip.lookup;
  if (shown?.pickingFor || shown?.link.element === hovered) return;
  if (shown) hiding = setTimeout(() => tooltip.lookup === shown && tooltip.hide(), LINGER_MS);
  if (link) showing = setTimeout(() => link.element.isConnected && tooltip.show(link), HOVER_MS);
}

function onfocusin({ target }: FocusEvent): void {
  if (isInTooltip(target)) return;
  const link = linkAt(target);
  const shown = tooltip.lookup?.link.element;
  if (shown !== link?.element && shown !== hovered) tooltip.hide();
  if (link && link.element !== linkAt(press?.target ?? null)?.element) tooltip.show(link);
}

function onpointerdown(event: PointerEvent): void {
  press = event;
  clearTimeout(showing);
  if (!isInTooltip(event.target)) tooltip.hide();
}

function onclick(event: MouseEvent): void {
  const link = linkAt(event.target);
  const moved = press ? Math.hypot(event.x - press.x, event.y - press.y) : 0;
  press = undefined;
  if (!link || (event.detail > 0 && moved > DRAG_PX)) return;
  event.stopPropagation();
  link.element.focus({ preventScroll: true });
  tooltip.follow(link, destinationOf(event));
}

function onkeydown(event: KeyboardEvent): void {
  press = undefined;
  if (takesEveryKey(event)) return tooltip.hide();
  const link = linkAt(event.target);
  const { lookup } = tooltip;
  const choices = lookup && lookup.matches.length > 1 ? lookup.matches.length : 0;
  const isPicking = choices > 0 && (lookup?.link.element === link?.element || !!hovered);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const button = document.querySelector<HTMLElement>('[data-link-tooltip] button');
  const leaves = event.key === 'Tab' && isInTooltip(event.target);
  if (lookup && (event.key === 'Escape' || leaves)) {
    if (isInTooltip(event.target)) lookup.link.element.focus({ preventScroll: true });
    tooltip.hide();
  } else if (lookup && isPicking && step) {
    lookup.chosen = (lookup.chosen + step + choices) % choices;
    // Enter then picks, and does not send what is in the composer.
    lookup.link.element.focus({ preventScroll: true });
  } else if (link && event.key === 'Enter') {
    if (choices && lookup?.link.element === link.element) {
      tooltip.pick(lookup.chosen, destinationOf(event));
    } else tooltip.follow(link, destinationOf(event));
  } else if (link && isMenuKey(event)) showMenu(link, link.element);
  else if (link && event.key === 'Tab' && !event.shiftKey && button) button.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Where several files match, the menu is about the nearest, but for Open, which asks. */
function showMenu(link: Link, at: MouseEvent | Element): void {
  clearTimeout(showing);
  tooltip.hide();
  const items = fileActions(link.session).map(([title, act]) => ({
    title,
    run: () =>
      tooltip.withFile(
        link,
        (file) => act(link.session, file),
        title === 'Open in editor' ? 'editor' : undefined,
      ),
  }));
  openMenu(at, items);
}
