<!-- @component The active session's preview. -->
<script lang="ts">
  import { countView, previewOf } from '../../core/panes/preview';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import FileView from './FileView.svelte';

  const target = $derived(previewOf(sessions.activeId));

  $effect(countView);
</script>

<section aria-label="File preview">
  {#if target}
    {#key target}<FileView {target} />{/key}
  {:else}
    <EmptyState title="Nothing to preview">Click a file link to see its line here.</EmptyState>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
