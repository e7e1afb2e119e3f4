/** Where an arrow key moves the choice in a list to, or nothing for any other key. */
export function moved(key: string, index: number, count: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  return step && count ? (index + step + count) % count : undefined;
}
