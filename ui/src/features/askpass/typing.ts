// A prompt takes the focus, so the rest of a sentence would go to the program as its answer.

const PAUSE_MS = 1500;

let paused = Promise.resolve();
let endTyping: (() => void) | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function watchTyping(): void {
  addEventListener('keydown', (event) => (isText(event) ? goOn() : end()), { capture: true });
  addEventListener('pointerdown', end, { capture: true });
}

/** Resolves at once, unless text is being typed: then at a pause, a click or a key such as Enter. */
export const typingPause = (): Promise<void> => paused;

function isText({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): boolean {
  const isOfText = key.length === 1 || key === 'Backspace' || key === 'Shift' || isComposing;
  return isOfText && !ctrlKey && !metaKey;
}

function goOn(): void {
  if (!endTyping) paused = new Promise((resolve) => (endTyping = resolve));
  clearTimeout(timer);
  timer = setTimeout(end, PAUSE_MS);
}

function end(): void {
  endTyping?.();
  endTyping = undefined;
}
