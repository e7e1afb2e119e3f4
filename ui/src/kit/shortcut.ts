// A shortcut is written "Mod+Shift+N". Mod is ⌘ on macOS and Ctrl elsewhere.

type Keystroke = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'
>;

const IS_MAC = globalThis.navigator?.platform.startsWith('Mac') ?? false;
const MAC_SIGNS: Record<string, string> = { Mod: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧' };
const NAMES: Record<string, string> = {
  Mod: 'Ctrl',
  Escape: 'Esc',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};
/** In the order that a shortcut has them. */
const MODIFIERS = ['Mod', 'Ctrl', 'Meta', 'Alt', 'Shift'];
const NAMED_KEYS = `Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown
  ArrowUp ArrowDown ArrowLeft ArrowRight`.split(/\s+/);
/** Other names that people write. */
const ALIASES: Record<string, string> = {
  control: 'ctrl',
  cmd: 'meta',
  super: 'meta',
  option: 'alt',
  esc: 'escape',
  return: 'enter',
  up: 'arrowup',
  down: 'arrowdown',
  left: 'arrowleft',
  right: 'arrowright',
};

/** Whether the keystroke is exactly this shortcut. */
export function matches(shortcut: string | undefined, stroke: Keystroke, isMac = IS_MAC): boolean {
  if (!shortcut) return false;
  const parts = shortcut.replace('Mod', isMac ? 'Meta' : 'Ctrl').split('+');
  const key = parts.pop() ?? '';
  // On some layouts the row of digits types signs.
  const isDigit = stroke.code === `Digit${key}`;
  return (
    (isDigit || key.toLowerCase() === keyOf(stroke).toLowerCase()) &&
    stroke.ctrlKey === parts.includes('Ctrl') &&
    stroke.metaKey === parts.includes('Meta') &&
    stroke.altKey === parts.includes('Alt') &&
    (isSign(key) || stroke.shiftKey === parts.includes('Shift'))
  );
}

/** A shortcut as people write it, in any letter case and order, or nothing if it is none. */
export function parse(written: string): string | undefined {
  const words = written.split('+').map((word) => word.trim().toLowerCase());
  const named = (names: string[], word: string) =>
    names.find((name) => [word, ALIASES[word]].includes(name.toLowerCase()));
  const last = words.pop() ?? '';
  const isOwnName = /^([!-~]|f[1-9]|f1\d|f2[0-4])$/.test(last);
  const key = isOwnName ? last.toUpperCase() : named(NAMED_KEYS, last);
  const held = words.map((word) => named(MODIFIERS, word));
  if (!key || held.includes(undefined)) return undefined;
  const counts = (name: string) => held.includes(name) && !(name === 'Shift' && isSign(key));
  return [...MODIFIERS.filter(counts), key].join('+');
}

/** The shortcut that a keystroke makes. A modifier alone makes none. */
export function shortcutFor(stroke: Keystroke, isMac = IS_MAC): string | undefined {
  const held = [
    stroke.ctrlKey && (isMac ? 'Ctrl' : 'Mod'),
    stroke.metaKey && (isMac ? 'Mod' : 'Meta'),
    stroke.altKey && 'Alt',
    stroke.shiftKey && 'Shift',
  ];
  return parse([...held.filter(Boolean), keyOf(stroke)].join('+'));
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
  const name =
    /^[!-~]+$/.test(key) && key !== 'Unidentified' ? key : code.replace(/^(Key|Digit)/, '');
  // "+" cannot be written in a shortcut, and goes with "=", whose key it often shares.
  return name.replace('+', '=');
}

/** Some layouts need Shift to type a sign such as "/", so there it does not count. */
function isSign(key: string): boolean {
  return /^\W$/.test(key);
}
