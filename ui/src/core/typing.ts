// Whether the user is in the middle of some text, for whatever should not get in its way.

import { painted } from './painted';

/** The most that fast typing leaves between two keys. */
const KEY_GAP_MS = 150;
/** After the page has painted, the window's process still has to put the picture on the screen. */
const SHOWING_MS = 8;

/** When the last key went down, unless a command or a click has come since. */
let typedAt = -Infinity;

export function watchTyping(): void {
  const onKey = ({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent) => {
    const isText = key.length === 1 || key === 'Backspace' || key === 'Shift' || isComposing;
    typedAt = isText && !ctrlKey && !metaKey ? performance.now() : -Infinity;
  };
  addEventListener('keydown', onKey, { capture: true });
  addEventListener('pointerdown', () => (typedAt = -Infinity), { capture: true });
}

export const isTyping = (pauseMs = KEY_GAP_MS): boolean => performance.now() < typedAt + pauseMs;

/** Resolves once the typing has paused for `pauseMs`, or ended with a click or a key such as Enter. */
export async function typingPause(pauseMs: number): Promise<void> {
  while (isTyping(pauseMs)) await keyOrPause(pauseMs);
}

/** Resolves just after the next key shows, when there is most time before another, or at a pause. */
export async function betweenKeys(): Promise<void> {
  await keyOrPause(KEY_GAP_MS);
  await painted();
  await new Promise((shown) => setTimeout(shown, SHOWING_MS));
}

/** A click counts as a key. */
function keyOrPause(pauseMs: number): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => {
      over.abort();
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(end, typedAt + pauseMs - performance.now());
    for (const type of ['keydown', 'pointerdown']) {
      addEventListener(type, end, { capture: true, signal: over.signal });
    }
  });
}
