// WebKit's cost for a frame grows with all that it has laid out, seen or not, and
// `content-visibility` makes that worse. So in a huge message, the groups far from the view are
// parked: they keep their height and their DOM, and lose their layout.

const MARGIN = '300% 0px';

const observers = new WeakMap<Element, IntersectionObserver>();

/** Parks each of a markup's groups whenever it is far from view. Repeating it does no harm. */
export function parkWhenFar(root: Element): void {
  const log = root.closest('[role=log]');
  if (!log) return;
  const observer =
    observers.get(log) ?? new IntersectionObserver(update, { root: log, rootMargin: MARGIN });
  observers.set(log, observer);
  for (const group of root.children) if (group.nextSibling) observer.observe(group);
  document.addEventListener('selectionchange', wakeSelected);
}

function update(entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting, boundingClientRect } of entries) {
    const group = target as HTMLElement;
    if (isIntersecting) wake(group);
    else if (boundingClientRect.height > 0 && !isSelected(group)) {
      group.style.height = `${boundingClientRect.height}px`;
      group.classList.add('parked');
    }
  }
}

function wake(group: HTMLElement): void {
  group.style.height = '';
  group.classList.remove('parked');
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
