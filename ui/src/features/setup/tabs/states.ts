// The word and the colour for each state that the tabs show.

import type { FolderTrust, HookTrust, McpState, McpStatus, RuleDecision } from '../../../contract';
import { counted } from '../../../kit/words';
import type { State } from '../parts/words';

export const DECISIONS: Record<RuleDecision, State> = {
  allow: { text: 'Allow', tone: 'green' },
  ask: { text: 'Ask', tone: 'yellow' },
  deny: { text: 'Deny', tone: 'red' },
};

export const FOLDER_TRUST: Record<FolderTrust, State & { meaning: string }> = {
  trusted: {
    text: 'Trusted',
    tone: 'green',
    meaning: 'Its own .codex settings, servers, hooks and rules apply.',
  },
  undecided: {
    text: 'Not trusted',
    meaning: 'Codex ignores its .codex settings, servers, hooks and rules.',
  },
  untrusted: {
    text: 'Marked untrusted',
    tone: 'yellow',
    meaning: 'Codex ignores its AGENTS.md, and its .codex settings, servers, hooks and rules.',
  },
};

export const HOOK_TRUST: Record<HookTrust, State> = {
  managed: { text: 'Trusted by policy', tone: 'green' },
  trusted: { text: 'Trusted', tone: 'green' },
  untrusted: { text: 'Not trusted', tone: 'yellow' },
  modified: { text: 'Changed since you trusted it', tone: 'yellow' },
};

/** Without a status, it is still on its way. */
export function serverState(status?: McpStatus): State {
  const tools = counted(status?.tools.length ?? 0, 'tool');
  const states: Record<McpState, State> = {
    connected: { text: tools, tone: 'green' },
    signedIn: { text: `Signed in, ${tools}`, tone: 'green' },
    needsSignIn: { text: 'Needs sign-in', tone: 'yellow' },
    starting: { text: 'Starting…' },
    failed: { text: 'Failed', tone: 'red' },
    off: { text: 'Off' },
  };
  return states[status?.state ?? 'starting'];
}
