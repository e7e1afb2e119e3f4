// What each tab says, so that no two read alike in the little room that they have.

export interface Named {
  title: string;
  workspace: string;
  branch?: string;
}

export interface TabLabel {
  title: string;
  /** What tells it from another tab with the same title. */
  qualifier?: string;
}

/** About as much of a title as a narrow tab shows. */
const VISIBLE_CHARS = 12;

/** One for each tab, in order. */
export function tabLabels(tabs: Named[]): TabLabel[] {
  const titles = tabs.map(({ title }) => title);
  return tabs.map((tab) => ({
    title: shortened(tab.title, titles),
    qualifier: qualifierOf(
      tab,
      tabs.filter(({ title }) => title === tab.title),
    ),
  }));
}

/** Leaves out the words that it starts with, where they would be all that shows of two titles. */
function shortened(title: string, all: string[]): string {
  const words = title.split(' ');
  let shared = 0;
  for (const other of all.filter((other) => other !== title)) {
    const others = other.split(' ');
    // A title that is only the start of another has no word that differs, and stays whole.
    shared = Math.max(
      shared,
      words.findIndex((word, at) => word !== others[at]),
    );
  }
  const isHidden = words.slice(0, shared).join(' ').length >= VISIBLE_CHARS;
  return isHidden ? `…${words.slice(shared).join(' ')}` : title;
}

/** Its workspace, its branch and its number, each only if the ones before are not enough. */
function qualifierOf(tab: Named, alike: Named[]): string | undefined {
  const parts: string[] = [];
  for (const key of ['workspace', 'branch'] as const) {
    const same = alike.filter((other) => other[key] === tab[key]);
    if (same.length < alike.length) parts.push(tab[key]?.split('/').at(-1) ?? '');
    alike = same;
  }
  if (alike.length > 1) parts.push(String(alike.indexOf(tab) + 1));
  return parts.filter(Boolean).join(' · ') || undefined;
}
