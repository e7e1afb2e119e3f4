import type { Frame, Update } from '../contract';
import { attempt } from './attempt';
import { subscribe } from './bridge';
import { painted } from './painted';
import { betweenKeys, isTyping } from './typing';

type UpdateOf<Type> = Extract<Update, { type: Type }>;

const handlers = new Map<Update['type'], ((update: Update) => void)[]>();

/** Handles one type of update. To see the first frame, call it in `start` or at the top level. */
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
    const waiting: Frame[] = [];
    subscribe(async (frame) => {
      if (waiting.push(frame) > 1) return;
      // A key that shares its paint with a growing answer takes twice as long.
      if (isTyping()) await betweenKeys();
      for (const { updates, acknowledge } of waiting.splice(0)) {
        updates.forEach(dispatch);
        if (acknowledge) painted().then(() => attempt('acknowledge', {}));
        applied();
        applied = endLaunch;
      }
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
