import cyrillicExt from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-cyrillic-ext-wght-normal.woff2';
import cyrillic from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-cyrillic-wght-normal.woff2';
import greek from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-greek-wght-normal.woff2';
import latinExt from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-ext-wght-normal.woff2';
import latin from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2';
import vietnamese from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-vietnamese-wght-normal.woff2';
import ranges from '@fontsource-variable/jetbrains-mono/unicode.json';
import { addFont } from './fonts';

/** Where two have a character, the later one gives it. */
const SUBSETS = [
  [cyrillicExt, ranges['cyrillic-ext']],
  [cyrillic, ranges.cyrillic],
  [greek, ranges.greek],
  [vietnamese, ranges.vietnamese],
  [latinExt, ranges['latin-ext']],
  [latin, ranges.latin],
] as const;

export function addCodeFont(): void {
  for (const [file, unicodeRange] of SUBSETS) {
    addFont('JetBrains Mono Variable', file, { weight: '100 800', unicodeRange });
  }
}
