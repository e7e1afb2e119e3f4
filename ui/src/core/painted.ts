/** A window that is not visible paints no frames, and must still keep up. */
const UNPAINTED_DELAY_MS = 250;

/** Resolves after the next paint, so that keys, and the frame that shows them, go first. */
export function painted(): Promise<void> {
  return new Promise((resolve) => {
    const once = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      setTimeout(resolve);
    };
    const frame = requestAnimationFrame(once);
    const timer = setTimeout(once, UNPAINTED_DELAY_MS);
  });
}
