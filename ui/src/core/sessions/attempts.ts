// What any feature may need to know of a group of attempts.

import type { AttemptChoices, Session } from '../../contract';

/** The open attempts of a session's group among `all`, in order. None if it has no group. */
export function attemptsWith({ attempt }: Session, all: Iterable<Session>): Session[] {
  if (!attempt) return [];
  const own = [...all].filter((it) => it.attempt?.group === attempt.group && !it.closed);
  return own.sort((a, b) => a.id - b.id);
}

/** The model and the effort that its next message goes with, as far as they are known. */
export function choicesOf({ choices, setup }: Session): AttemptChoices {
  return {
    model: choices.model ?? setup?.model ?? null,
    effort: choices.effort ?? setup?.effort ?? null,
  };
}

/** "#2 gpt-5.5 · high". */
export function labelOf(session: Session): string {
  const { model, effort } = choicesOf(session);
  return `#${session.attempt?.number} ${[model, effort].filter(Boolean).join(' · ')}`;
}

/** In a turn, a check or a set-up, or waiting for a place to run. */
export function isBusy({ activity, turnStartedAt, settingUp }: Session): boolean {
  return activity === 'running' || turnStartedAt !== null || settingUp;
}
