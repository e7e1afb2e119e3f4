// What an attempt is at. It is asked for each second while the attempt works and is on show.

import type { AttemptProgress, Session } from '../../contract';
import { call } from '../../core/bridge';
import { Resource } from '../../core/resource.svelte';
import { isBusy } from '../../core/sessions/attempts';
import { now } from '../../kit/clock';

/** Call it while a component starts. It also asks whenever the session changes. */
export function watchProgress(session: () => Session): Resource<AttemptProgress> {
  return new Resource(
    () => call('attempt_progress', { session: session().id }),
    () => isBusy(session()) && now(),
  );
}

/** Differs whenever an attempt's files may have changed. */
export function versionOf(
  { changed, workedMs, activity }: Session,
  progress?: AttemptProgress,
): string {
  return JSON.stringify([changed, workedMs, activity, progress?.latest, progress?.action]);
}
