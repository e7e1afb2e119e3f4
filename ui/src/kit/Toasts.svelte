<script lang="ts">
  import { X } from 'lucide';
  import Icon from './Icon.svelte';
  import { toasts } from './toasts.svelte';
</script>

<div class="toasts" role="status">
  {#each toasts.keys() as message (message)}
    <div class="toast floating">
      <p class="selectable">{message}</p>
      <button class="icon-button" aria-label="Dismiss" onclick={() => toasts.delete(message)}>
        <Icon icon={X} />
      </button>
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
  p {
    padding-top: 2px;
  }
</style>
