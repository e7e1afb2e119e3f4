import type { AttemptProgress, Session } from '../../contract';

/** Where an attempt stands, in a few words. */
export function stateOf(session: Session, progress?: AttemptProgress): string {
  const { hindrance, activity, settingUp, placeInLine, turnStartedAt, workedMs } = session;
  if (hindrance === 'rootGone') return 'Its worktree is gone';
  if (activity === 'waiting') return 'Waiting for you';
  if (settingUp) return 'Setting up';
  if (placeInLine) return `Number ${placeInLine} in line`;
  if (turnStartedAt !== null) return progress?.action ?? 'Working';
  if (activity === 'running') return 'Running its check';
  if (progress?.setback) return progress.setback.type === 'failed' ? 'Failed' : 'Stopped';
  if (activity === 'failed') return 'Failed';
  return workedMs === null ? 'Not started' : 'Finished';
}
