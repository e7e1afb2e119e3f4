import { literally } from '../../kit/words';

/** Cuts `text` so that every second piece is one of `words`, standing at the start of a word. */
export function cutAt(text: string, words: string[]): string[] {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  return text.split(new RegExp(`(?<!\\S)(${longestFirst.map(literally).join('|')})(?![\\w/])`));
}
