// Keeps what is typed while a terminal opens. It would otherwise go to the composer, and Enter
// would send it to Codex.

const CODES: Record<string, string> = { Enter: '\r', Tab: '\t', Backspace: '\x7f' };

let held = '';

function hold(event: KeyboardEvent): void {
  const text = [...event.key].length === 1 ? event.key : CODES[event.key];
  if (text === undefined) return;
  // A shortcut can lead anywhere, such as to another session.
  if (event.ctrlKey || event.metaKey) return void stopHoldingKeys();
  held += text;
  event.preventDefault();
  event.stopPropagation();
}

export function holdKeys(): void {
  addEventListener('keydown', hold, true);
  addEventListener('pointerdown', stopHoldingKeys, true);
}

/** Gives what was typed. */
export function stopHoldingKeys(): string {
  removeEventListener('keydown', hold, true);
  removeEventListener('pointerdown', stopHoldingKeys, true);
  const typed = held;
  held = '';
  return typed;
}
