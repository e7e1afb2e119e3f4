// No font is in a style sheet: while the page has a `@font-face` rule, WebKitGTK loses memory at
// each change of any sheet, and a terminal changes one as it opens and closes.

/** It is loaded when some text first needs it. */
export function addFont(family: string, file: string, traits?: FontFaceDescriptors): FontFace {
  const font = new FontFace(family, `url("${file}")`, { display: 'swap', ...traits });
  document.fonts.add(font);
  return font;
}
