<script lang="ts">
  import { X } from 'lucide';
  import IconButton from '../../kit/IconButton.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import { cancel, toasts, underway } from '../toasts.svelte';
  import { progressOf } from './progress.svelte';
</script>

<div class="toasts" role="status">
  {#each underway as notice (notice)}
    <p class="toast floating underway">
      <Spinner />
      <span class="truncate">{notice.doing} {progressOf(notice.cancels)}</span>
      {#if notice.cancels}<button class="button" onclick={() => cancel(notice)}>Cancel</button>{/if}
    </p>
  {/each}
  {#each toasts.keys() as message (message)}
    <div class="toast floating">
      <p class="selectable">{message}</p>
      <IconButton name="Dismiss" icon={X} onclick={() => toasts.delete(message)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    z-index: 20;
    top: calc(var(--bar) + var(--s3));
    right: var(--s4);
    display: grid;
    gap: var(--s2);
    justify-items: end;
    max-width: 400px;
  }
  .toast {
    display: flex;
    gap: var(--s2);
    align-items: start;
    padding: var(--s2) var(--s2) var(--s2) var(--s3);
  }
  .underway {
    align-items: center;
    max-width: 400px;
    padding-right: var(--s3);
  }
  .selectable {
    padding-top: 2px;
  }
</style>
