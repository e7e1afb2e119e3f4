// What is typed into the palette, and what fits it.

const SCOPES = { '>': 'action', '#': 'session', '@': 'file' } as const;
export type Kind = (typeof SCOPES)[keyof typeof SCOPES];

interface Query {
  /** A first sign keeps to one kind. */
  only?: Kind;
  text: string;
  /** The text as a file's name, less a closing ":line" or ":line:column". */
  path: string;
  line?: number;
}

export function parse(typed: string): Query {
  const start = typed.trimStart();
  const only: Kind | undefined = SCOPES[start[0] as keyof typeof SCOPES];
  const text = start.slice(only ? 1 : 0).trim();
  const position = /:(\d{0,9})(:\d*)?$/.exec(text);
  const line = Number(position?.[1]) || undefined;
  return { only, text, path: text.slice(0, position?.index), line };
}

/** Leaves out letter case and accents. */
export function fold(text: string): string {
  return text
    .normalize('NFD')
    .replace(/\p{Mn}/gu, '')
    .toLowerCase();
}

/**
 * The first `limit` items whose folded `name` holds every word. A word that starts the name beats
 * one that starts a word of it, which beats one inside a word. Ties keep their order.
 */
export function best<Item extends { name: string }>(
  items: Item[],
  text: string,
  limit: number,
): Item[] {
  const words = fold(text).split(/\s+/).filter(Boolean);
  const fitting: { item: Item; cost: number }[] = [];
  for (const item of items) {
    if (!words.every((word) => item.name.includes(word))) continue;
    const costOf = (word: string) =>
      item.name.startsWith(word) ? 0 : item.name.includes(` ${word}`) ? 1 : 3;
    fitting.push({ item, cost: words.reduce((sum, word) => sum + costOf(word), 0) });
  }
  fitting.sort((a, b) => a.cost - b.cost);
  return fitting.slice(0, limit).map(({ item }) => item);
}
