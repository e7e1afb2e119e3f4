// The font for code. It is not in a style sheet: while the page has a `@font-face` rule, WebKitGTK
// loses memory at each change of any sheet, and a terminal changes one as it opens and closes.

import cyrillicExt from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-cyrillic-ext-wght-normal.woff2';
import cyrillic from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-cyrillic-wght-normal.woff2';
import greek from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-greek-wght-normal.woff2';
import latinExt from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-ext-wght-normal.woff2';
import latin from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2';
import vietnamese from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-vietnamese-wght-normal.woff2';
import ranges from '@fontsource-variable/jetbrains-mono/unicode.json';

/** Where two have a character, the later one gives it. */
const SUBSETS = [
  [cyrillicExt, ranges['cyrillic-ext']],
  [cyrillic, ranges.cyrillic],
  [greek, ranges.greek],
  [vietnamese, ranges.vietnamese],
  [latinExt, ranges['latin-ext']],
  [latin, ranges.latin],
] as const;

/** Each subset is loaded when some text first needs it. */
export function addCodeFont(): void {
  for (const [file, unicodeRange] of SUBSETS) {
    const traits = { weight: '100 800', display: 'swap', unicodeRange } as const;
    document.fonts.add(new FontFace('JetBrains Mono Variable', `url("${file}")`, traits));
  }
}
