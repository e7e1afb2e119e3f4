const CONFIRMATION_MS = 1500;

/** Makes a `.copy` button say "Copied" for a moment, once copying has worked. */
export async function confirmCopy(button: Element, copied: Promise<boolean>): Promise<void> {
  if (!(await copied)) return;
  button.toggleAttribute('data-copied', true);
  setTimeout(() => button.removeAttribute('data-copied'), CONFIRMATION_MS);
}
