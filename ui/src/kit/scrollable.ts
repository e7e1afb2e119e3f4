// WebKit leaves a scrolling box out of the tab order, so the keyboard could not read the rest of it.

const observer = new ResizeObserver((entries) => {
  for (const { target: box } of entries) {
    const overflows = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
    if (overflows) box.setAttribute('tabindex', '0');
    else box.removeAttribute('tabindex');
  }
});

/** Makes a box a tab stop for as long as it has more than it can show. Also an attachment. */
export function scrollable(box: Element): () => void {
  observer.observe(box);
  return () => release(box);
}

/** Stops watching a box. */
export function release(box: Element): void {
  observer.unobserve(box);
}
