<!-- @component Stands in for the transcript while a remote folder opens, or if it could not. -->
<script lang="ts">
  import EmptyState from '../../kit/EmptyState.svelte';
  import { opening } from './opening.svelte';

  let { url, failure }: { url: string; failure?: string } = $props();
</script>

<div class="opening">
  <EmptyState title={failure ? 'Could not open the folder' : 'Connecting…'}>
    <p><code class="selectable">{url}</code></p>
    {#if failure}
      <p class="selectable cause" role="alert">{failure}</p>
      <div class="buttons">
        <button class="button primary" onclick={() => opening.open(url)}>Retry</button>
        <button class="button" onclick={() => (opening.current = undefined)}>Dismiss</button>
      </div>
    {/if}
  </EmptyState>
</div>

<style>
  .opening {
    inset: 0;
    display: flex;
    overflow: auto;
  }
  .cause {
    white-space: pre-wrap;
  }
  .buttons {
    display: flex;
    gap: var(--s2);
  }
</style>
