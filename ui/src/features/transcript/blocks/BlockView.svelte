<!-- @component A block, in the component for its kind. -->
<script lang="ts" module>
  import type { Content } from '../../../contract';

  type Kind = Content['kind'];

  /** The name by which scripts and styles know each kind. */
  const SHOWN_AS: Record<Kind, Kind> = {
    agent: 'agent',
    approval: 'approval',
    assistant: 'assistant',
    'auto-review': 'notice',
    changes: 'changes',
    command: 'command',
    debug: 'debug',
    error: 'error',
    finding: 'assistant',
    hook: 'notice',
    image: 'notice',
    mcp: 'mcp',
    notice: 'notice',
    plan: 'plan',
    reasoning: 'reasoning',
    'turn-changes': 'changes',
    undo: 'notice',
    unknown: 'notice',
    user: 'user',
    'web-search': 'web-search',
  };
</script>

<script lang="ts">
  import type { Entry } from '../../../core/transcript/rows.svelte';
  import './blocks.css';
  import { viewOf } from './views';

  let { entry }: { entry: Entry } = $props();

  const content = $derived(entry.block.content);
  const View = $derived(viewOf(content.kind));
  // The request's card, just below, shows what waits for an answer.
  const isAsked = $derived(
    entry.block.state === 'waiting' &&
      entry.at.parent === null &&
      ['command', 'changes'].includes(content.kind),
  );
</script>

{#if View && !isAsked}
  <div
    class="block"
    data-block={SHOWN_AS[content.kind]}
    data-block-id={entry.id}
    data-state={entry.block.state}
  >
    <View {entry} {content} />
  </div>
{/if}
