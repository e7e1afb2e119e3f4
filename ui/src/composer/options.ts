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
