/** Where an arrow key moves the choice in a list to, or nothing for any other key. */
export function moved(key: string, index: number, count: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  return step && count ? (index + step + count) % count : undefined;
}

/** A row of a list to choose from. */
export interface Option {
  /** What choosing it gives. */
  text: string;
  /** Shown instead of the text. */
  label?: string;
  /** What may be typed after it. */
  hint?: string;
  detail?: string;
  tag?: string;
  /** Its detail is a warning. */
  isFault?: boolean;
  disabled?: boolean;
}
