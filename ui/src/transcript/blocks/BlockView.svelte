<!-- @component A block, in the component for its kind. -->
<script lang="ts" module>
  import type { Content } from '../../contract';

  type Kind = Content['kind'];

  /** Kinds that scripts and styles know by another's name. */
  const SHOWN_AS: Partial<Record<Kind, Kind>> = {
    'turn-changes': 'changes',
    undo: 'notice',
    hook: 'notice',
    'auto-review': 'notice',
    image: 'notice',
  };
</script>

<script lang="ts">
  import type { Entry } from '../rows.svelte';
  import './blocks.css';
  import { viewOf } from './views';

  let { entry }: { entry: Entry } = $props();

  const content = $derived(entry.block.content);
  const View = $derived(viewOf(content.kind));
</script>

{#if View}
  <div
    class="block"
    data-block={SHOWN_AS[content.kind] ?? content.kind}
    data-block-id={entry.id}
    data-state={entry.block.state}
  >
    <View {entry} {content} />
  </div>
{/if}
