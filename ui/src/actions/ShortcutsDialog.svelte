<script lang="ts">
  import { COMPOSER_KEYS } from '../composer/keys';
  import Dialog from '../kit/Dialog.svelte';
  import { allActions } from './registry';
  import { describe } from './shortcut';

  const keys = [...COMPOSER_KEYS, ...allActions()];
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
