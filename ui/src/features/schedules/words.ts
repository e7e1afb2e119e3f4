import type { ScheduledRun } from '../../contract';
import { counted, duration } from '../../kit/words';

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** "Mon 4 Jan, 02:00", with the year if it is not this one. */
export function timeIn(zone: string, time: number): string {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  const day = { weekday: 'short', day: 'numeric', month: 'short' } as const;
  const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
  const options = { ...day, ...clock, year: isThisYear ? undefined : ('numeric' as const) };
  try {
    return new Date(time).toLocaleString('en-GB', { ...options, timeZone: zone });
  } catch {
    // The host can know a zone that this machine does not.
    return new Date(time).toLocaleString('en-GB', { ...options, timeZoneName: 'short' });
  }
}

export function outcomeOf({ outcome, changed, count }: ScheduledRun): string {
  const times = count > 1 ? ` ${count.toLocaleString('en')} times` : '';
  return {
    running: 'Running',
    completed: changed ? 'Made changes' : 'Changed nothing',
    checkFailed: 'Its check failed',
    failed: 'Failed',
    overBudget: 'Over its budget',
    stopped: 'Stopped',
    interrupted: 'Cut short',
    missed: `Missed${times}`,
    skipped: `Skipped${times}`,
  }[outcome];
}

export function detailOf({ outcome, reason, trigger, workedMs, tokens }: ScheduledRun): string {
  if (outcome === 'missed') return 'Lectern was not up, or the machine was asleep.';
  if (outcome === 'skipped') return 'The run before was still going.';
  const facts = [
    workedMs > 0 && duration(workedMs),
    tokens > 0 && counted(tokens, 'token'),
    { timetable: '', makeUp: 'makes up for missed runs', manual: 'started by hand' }[trigger],
  ];
  return reason ?? facts.filter(Boolean).join(' · ');
}

export const isFailure = ({ outcome }: ScheduledRun) =>
  ['checkFailed', 'failed', 'overBudget', 'interrupted'].includes(outcome);
