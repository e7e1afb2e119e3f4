import type { Update } from '../contract';
import { attempt } from './attempt';
import { subscribe } from './bridge';

type UpdateOf<Type> = Extract<Update, { type: Type }>;

/** A window that is not visible paints no frames, and must still keep up. */
const UNPAINTED_DELAY_MS = 250;

const handlers = new Map<Update['type'], ((update: Update) => void)[]>();

/** Handles one type of update. Call it at a module's top level, so that it sees the first frame. */
export function onUpdate<Type extends Update['type']>(
  type: Type,
  handle: (update: UpdateOf<Type>) => void,
): void {
  handlers.set(type, [...(handlers.get(type) ?? []), handle as (update: Update) => void]);
}

let endLaunch: () => void;

/** Resolves with the second frame, once the composer is up. Whatever can wait, waits for this. */
export const launched = new Promise<void>((resolve) => (endLaunch = resolve));

/** Starts the flow of updates, and resolves once the first frame is applied. */
export function connect(): Promise<void> {
  return new Promise((resolve, reject) => {
    let applied: () => void = resolve;
    subscribe((frame) => {
      frame.updates.forEach(dispatch);
      if (frame.acknowledge) afterPaint(() => attempt('acknowledge', {}));
      applied();
      applied = endLaunch;
    }).catch(reject);
  });
}

function dispatch(update: Update): void {
  for (const handle of handlers.get(update.type) ?? []) {
    try {
      handle(update);
    } catch (error) {
      // One faulty handler must not hold up the rest of the frame, or its acknowledgement.
      reportError(error);
    }
  }
}

/** After the paint, so that keys which are waiting go before the next frame. */
function afterPaint(run: () => void): void {
  const once = () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    setTimeout(run);
  };
  const frame = requestAnimationFrame(once);
  const timer = setTimeout(once, UNPAINTED_DELAY_MS);
}
