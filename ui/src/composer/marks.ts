/** Cuts `text` so that every second piece is one of `words`, standing at the start of a word. */
export function cutAt(text: string, words: string[]): string[] {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  const choices = longestFirst.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return text.split(new RegExp(`(?<!\\S)(${choices.join('|')})(?![\\w/])`));
}
