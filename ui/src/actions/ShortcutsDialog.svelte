<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import { allActions } from './registry';
  import { describe } from './shortcut';

  const keys = [
    { title: 'Send, or queue during a turn', shortcut: 'Enter' },
    { title: 'New line', shortcut: 'Shift+Enter' },
    ...allActions(),
  ];
</script>

<Dialog title="Keyboard shortcuts">
  <dl>
    {#each keys as { title, shortcut } (title)}
      {#if shortcut}
        <dt>{title}</dt>
        <dd><kbd>{describe(shortcut)}</kbd></dd>
      {/if}
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: var(--s2) var(--s4);
  }
  dd {
    text-align: end;
  }
</style>
