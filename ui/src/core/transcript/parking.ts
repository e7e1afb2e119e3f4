// WebKit's cost for a frame grows with all that it has laid out, seen or not, and
// `content-visibility` makes that worse. So in a message that streams or is huge, the groups far
// from the view are parked: they keep their height and their DOM, and lose their layout.

const MARGIN = '300% 0px';
/** A message's last words, and the end of its turn, are painted before its far parts wake. */
const WAKING_DELAY_MS = 200;

type ParkingListener = (group: Element, parked: boolean) => void;

const observers = new WeakMap<Element, IntersectionObserver>();
/** The observer of each group that may be parked. */
const watched = new WeakMap<Element, IntersectionObserver>();
const listeners: ParkingListener[] = [];

/** Tells `listener` when a group is parked or woken. An observer costs every frame, so stop yours. */
export function onParking(listener: ParkingListener): void {
  listeners.push(listener);
}

/** Parks each of a markup's groups whenever it is far from view. Call it again as they grow. */
export function parkWhenFar(root: Element): void {
  const log = root.closest('[role=log]');
  if (!log) return;
  const observer =
    observers.get(log) ?? new IntersectionObserver(update, { root: log, rootMargin: MARGIN });
  observers.set(log, observer);
  let group = root.lastElementChild?.previousElementSibling;
  for (; group && watched.get(group) !== observer; group = group.previousElementSibling) {
    watched.set(group, observer);
    observer.observe(group);
  }
  document.addEventListener('selectionchange', wakeSelected);
}

/** Gives a markup all of its layout back for good, a group a frame so that none is late. */
export async function stopParking(root: Element): Promise<void> {
  const groups = [...root.children].filter((group) => watched.has(group));
  if (groups.length > 0) await new Promise((resolve) => setTimeout(resolve, WAKING_DELAY_MS));
  for (const group of groups) {
    watched.get(group)?.unobserve(group);
    watched.delete(group);
    await new Promise(requestAnimationFrame);
    wake(group as HTMLElement);
  }
}

function update(entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting, boundingClientRect } of entries) {
    const group = target as HTMLElement;
    if (isIntersecting) wake(group);
    else if (boundingClientRect.height > 0 && watched.has(group) && !isSelected(group)) {
      group.style.height = `${boundingClientRect.height}px`;
      group.classList.add('parked');
      for (const listener of listeners) listener(group, true);
    }
  }
}

function wake(group: HTMLElement): void {
  if (!group.classList.contains('parked')) return;
  group.style.height = '';
  group.classList.remove('parked');
  for (const listener of listeners) listener(group, false);
}

/** Text without a layout would be left out of a copy. */
function wakeSelected(): void {
  if (getSelection()?.type !== 'Range') return;
  [...document.querySelectorAll<HTMLElement>('.parked')].filter(isSelected).forEach(wake);
}

function isSelected(group: Element): boolean {
  const selection = getSelection();
  return selection?.type === 'Range' && selection.getRangeAt(0).intersectsNode(group);
}
