// Whether the user is in the middle of some text, for whatever should not get in its way.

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

/** Whether text was typed in the last `pauseMs`. */
export const isTyping = (pauseMs: number): boolean => performance.now() < typedAt + pauseMs;

/** Resolves with the next key or click, or once the typing has paused for `pauseMs`. */
export function keyOrPause(pauseMs: number): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => {
      over.abort();
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(end, typedAt + pauseMs - performance.now());
    addEventListener('keydown', end, { capture: true, signal: over.signal });
    addEventListener('pointerdown', end, { capture: true, signal: over.signal });
  });
}
