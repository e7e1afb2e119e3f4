// A shortcut is written "Mod+Shift+N". Mod is ⌘ on macOS and Ctrl elsewhere.

type Keystroke = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'
>;

const IS_MAC = globalThis.navigator?.platform.startsWith('Mac') ?? false;
const MAC_SIGNS: Record<string, string> = { Mod: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧' };
const NAMES: Record<string, string> = { Mod: 'Ctrl', Escape: 'Esc' };

/** Whether the keystroke is exactly this shortcut. */
export function matches(shortcut: string, stroke: Keystroke, isMac = IS_MAC): boolean {
  const parts = shortcut.replace('Mod', isMac ? 'Meta' : 'Ctrl').split('+');
  const key = parts.pop() ?? '';
  // Some layouts need Shift to type a sign such as "/".
  const isSign = /^\W$/.test(key);
  // "+" cannot be written in a shortcut, and goes with "=", whose key it often shares.
  const struck = keyOf(stroke).replace('+', '=');
  return (
    key.toLowerCase() === struck.toLowerCase() &&
    stroke.ctrlKey === parts.includes('Ctrl') &&
    stroke.metaKey === parts.includes('Meta') &&
    stroke.altKey === parts.includes('Alt') &&
    (isSign || stroke.shiftKey === parts.includes('Shift'))
  );
}

/** The shortcut as this platform writes it. */
export function describe(shortcut: string, isMac = IS_MAC): string {
  const names = shortcut.split('+').map((key) => (isMac && MAC_SIGNS[key]) || NAMES[key] || key);
  return names.join(isMac ? '' : '+');
}

/** Whether the keystroke belongs to an input method. WebKit ends the composition before it. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Whether the keystroke is in a terminal, which a listener that captures has to leave alone. */
export function takesEveryKey({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('[data-takes-every-key] textarea');
}

/** The key's position stands in for a letter that is not Latin, and for a key without a name. */
function keyOf({ key, code }: Keystroke): string {
  return /^[ -~]+$/.test(key) && key !== 'Unidentified' ? key : code.replace(/^(Key|Digit)/, '');
}
