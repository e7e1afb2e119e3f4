/** Controls, bidi marks, zero-width characters and odd spaces: all but the space, tab and newline. */
const HIDDEN = /((?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/** Cuts a text so that each character that cannot be seen stands alone, with its `code`. */
export function splitHidden(text: string): { text: string; code?: string }[] {
  return text.split(HIDDEN).flatMap((text, index) => {
    if (index % 2 === 0) return text ? { text } : [];
    const hex = text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    return { text, code: `U+${hex}` };
  });
}
