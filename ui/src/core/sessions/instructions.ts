import { call } from '../bridge';
import { destinationFor } from './destination';

/** Has the agent draft an AGENTS.md. */
export async function draftInstructions(id: number): Promise<void> {
  await call('draft_instructions', { session: await destinationFor(id, 'Draft instructions') });
}
