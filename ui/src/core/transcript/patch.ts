// Makes existing DOM equal to new DOM while touching only what differs, so a selection survives.

/** Layout walks all of an element's children, so long runs of them are kept in groups this big. */
export const GROUP_SIZE = 64;

/** Keeps the first `keep` child elements of `parent`, and makes the rest equal to `fresh`. */
export function patchChildren(parent: Element, keep: number, fresh: Element[]): void {
  patchFrom(parent, parent.children[keep] ?? null, fresh);
}

/** The same, for a parent whose children lie in `.group` elements. */
export function patchGrouped(parent: Element, keep: number, fresh: Element[]): void {
  let index = Math.floor(keep / GROUP_SIZE);
  let kept = keep % GROUP_SIZE;
  for (let taken = 0; kept > 0 || taken < fresh.length; index++, kept = 0) {
    const part = fresh.slice(taken, taken + GROUP_SIZE - kept);
    patchChildren(parent.children[index] ?? parent.appendChild(newGroup()), kept, part);
    taken += part.length;
  }
  patchChildren(parent, index, []);
}

/** The child at `index` of such a parent. */
export function groupedChild(parent: Element, index: number): Element | undefined {
  return parent.children[Math.floor(index / GROUP_SIZE)]?.children[index % GROUP_SIZE];
}

function newGroup(): Element {
  const group = document.createElement('span');
  group.className = 'group';
  return group;
}

function patchFrom(parent: Element, first: ChildNode | null, fresh: Node[]): void {
  let old = first;
  for (const node of fresh) {
    const next = old?.nextSibling ?? null;
    if (old) patchNode(old, node);
    else parent.append(node);
    old = next;
  }
  while (old) {
    const next: ChildNode | null = old.nextSibling;
    old.remove();
    old = next;
  }
}

function patchNode(old: ChildNode, fresh: Node): void {
  if (old.isEqualNode(fresh)) return;
  if (old instanceof Text && fresh instanceof Text) patchText(old, fresh.data);
  else if (old instanceof Element && fresh instanceof Element && isSameTag(old, fresh)) {
    patchFrom(old, old.firstChild, [...fresh.childNodes]);
  } else old.replaceWith(fresh);
}

function patchText(text: Text, wanted: string): void {
  const old = text.data;
  let same = 0;
  while (same < old.length && old[same] === wanted[same]) same++;
  text.replaceData(same, old.length - same, wanted.slice(same));
}

/** Whether the user has opened a `details`, or a box has become a tab stop, does not count. */
function isSameTag(old: Element, fresh: Element): boolean {
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete('open');
  names.delete('tabindex');
  return (
    old.tagName === fresh.tagName &&
    [...names].every((name) => old.getAttribute(name) === fresh.getAttribute(name))
  );
}
