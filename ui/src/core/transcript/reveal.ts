import { attempt } from '../attempt';
import { sessions } from '../sessions/sessions.svelte';
import { untilShown } from './transcript.svelte';

/** Shows a session's transcript at one of its blocks, wherever that is. */
export async function revealBlock(session: number, block: number): Promise<void> {
  if (session !== sessions.activeId && !(await attempt('show_session', { session }))) return;
  const transcript = await untilShown(session);
  await transcript.bringIn(block);
  transcript.place = { block, offset: 0 };
  transcript.jumps++;
}
