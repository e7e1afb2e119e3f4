// What each workspace's Codex can do, its models, and the account's limits.

import { SvelteMap } from 'svelte/reactivity';
import type { Abilities, CodexOffer, RateLimit, Session } from '../../../contract';
import { attempt } from '../../../core/attempt';
import { call, messageOf } from '../../../core/bridge';
import { onUpdate } from '../../../core/updates';

export const offers = new SvelteMap<number, CodexOffer>();
/** Why a workspace has no offer. */
export const offerFailures = new SvelteMap<number, string>();
export const rateLimits = new SvelteMap<number, RateLimit[]>();

/** Starts the workspace's Codex if need be. */
export async function loadOffer(workspace: number): Promise<void> {
  try {
    offers.set(workspace, await call('codex_offer', { workspace }));
    offerFailures.delete(workspace);
  } catch (failure) {
    offerFailures.set(workspace, messageOf(failure));
  }
}

/** Why the session's Codex cannot do something, if that is known. */
export function whyUnsupported(session: Session, ability?: keyof Abilities): string | undefined {
  const offer = offers.get(session.workspace);
  // Plan mode can be left over from another version, and must then be able to go off.
  const isInUse = ability === 'planMode' && session.choices.plan;
  if (!ability || !offer || offer.abilities[ability] || isInUse) return undefined;
  return `Codex ${offer.version} cannot do this. It needs a newer version.`;
}

onUpdate('rateLimits', ({ workspace, limits }) => rateLimits.set(workspace, limits));
onUpdate('backend', ({ workspace, state }) => {
  if (state.type !== 'ready') return;
  loadOffer(workspace);
  call('rate_limits', { workspace }).then(
    (limits) => rateLimits.set(workspace, limits),
    (failure) => attempt('log_error', { message: `No rate limits: ${messageOf(failure)}` }),
  );
});
