<!-- @component What stands in a session's way, and the ways forward. It leaves the transcript in view. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  type Props = { label: string; icon: IconNode; isFault: boolean; children: Snippet };
  let { label, icon, isFault, children }: Props = $props();
</script>

<section class="selectable" aria-label={label}>
  <span class={isFault ? 'failure' : 'muted'}><Icon {icon} size={18} /></span>
  <div>{@render children()}</div>
</section>

<style>
  section {
    display: flex;
    gap: var(--s3);
    max-height: 50vh;
    margin-block: var(--s2);
    padding: var(--s4);
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--inset);
    color: var(--muted);
  }
  div {
    display: grid;
    flex: 1;
    gap: 10px;
    height: max-content;
  }
  div :global(:is(h2, code, pre, input)) {
    color: var(--text);
  }
  div :global(h2) {
    font-size: 15px;
    line-height: 18px;
  }
</style>
