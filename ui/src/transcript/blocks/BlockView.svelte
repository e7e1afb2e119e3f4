<!-- @component Chooses the component for a block's kind. -->
<script lang="ts" module>
  import type { Component } from 'svelte';
  import TurnChanges from '../../changes/TurnChanges.svelte';
  import UndoRecord from '../../changes/undo/UndoRecord.svelte';
  import type { Content } from '../../contract';
  import Approval from '../requests/Approval.svelte';
  import Agent from './Agent.svelte';
  import Assistant from './Assistant.svelte';
  import Changes from './Changes.svelte';
  import Command from './Command.svelte';
  import Debug from './Debug.svelte';
  import ErrorBlock from './ErrorBlock.svelte';
  import Mcp from './Mcp.svelte';
  import Notice from './Notice.svelte';
  import Plan from './Plan.svelte';
  import type { BlockProps } from './props';
  import Reasoning from './Reasoning.svelte';
  import User from './User.svelte';
  import WebSearch from './WebSearch.svelte';

  type Kind = Content['kind'];

  const VIEWS: { [K in Kind]: Component<BlockProps<K>> } = {
    user: User,
    assistant: Assistant,
    reasoning: Reasoning,
    command: Command,
    changes: Changes,
    'turn-changes': TurnChanges,
    undo: UndoRecord,
    'web-search': WebSearch,
    mcp: Mcp,
    plan: Plan,
    approval: Approval,
    agent: Agent,
    notice: Notice,
    error: ErrorBlock,
    debug: Debug,
  };
  /** Kinds that scripts and styles know by another's name. */
  const SHOWN_AS: Partial<Record<Kind, Kind>> = { 'turn-changes': 'changes', undo: 'notice' };
</script>

<script lang="ts">
  import type { Entry } from '../rows.svelte';
  import './blocks.css';

  let { entry }: { entry: Entry } = $props();

  const content = $derived(entry.block.content);
  const View = $derived(VIEWS[content.kind] as Component<BlockProps<Kind>>);
</script>

<div
  class="block"
  data-block={SHOWN_AS[content.kind] ?? content.kind}
  data-block-id={entry.id}
  data-state={entry.block.state}
>
  <View {entry} {content} />
</div>
