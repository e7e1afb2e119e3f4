<script lang="ts">
  import { describe } from '../actions/shortcut';
  import { closeMenu, type MenuItem, type OpenMenu } from './menu.svelte';

  let { menu }: { menu: OpenMenu } = $props();
  let element: HTMLElement;

  const MARGIN = 8;
  const buttons = () => [...element.querySelectorAll<HTMLElement>('button:enabled')];

  $effect(() => {
    const { width, height } = element.getBoundingClientRect();
    element.style.left = `${Math.min(menu.x, innerWidth - width - MARGIN)}px`;
    const top = menu.y + height > innerHeight - MARGIN ? menu.y - height : menu.y;
    element.style.top = `${Math.max(MARGIN, top)}px`;
    (buttons()[0] ?? element).focus();
  });

  function onkeydown(event: KeyboardEvent) {
    const all = buttons();
    const index = all.findIndex((button) => button === document.activeElement);
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next % all.length)?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') closeMenu();
    else return;
    event.preventDefault();
  }

  function choose(item: MenuItem) {
    closeMenu();
    item.run();
  }
</script>

<svelte:window
  onpointerdown={(event) => element.contains(event.target as Node) || closeMenu()}
  onblur={closeMenu}
  onresize={closeMenu}
/>

<div class="floating" role="menu" tabindex="-1" bind:this={element} {onkeydown}>
  {#each menu.items as item (item)}
    <button
      role="menuitem"
      aria-label={item.title}
      disabled={item.disabled}
      onpointermove={(event) => event.currentTarget.focus()}
      onclick={() => choose(item)}
    >
      <span>{item.title}</span>
      {#if item.shortcut}<small>{describe(item.shortcut)}</small>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    position: fixed;
    z-index: 30;
    display: grid;
    width: max-content;
    min-width: 200px;
    max-height: calc(100vh - 16px);
    overflow-y: auto;
    padding: var(--s1);
  }
  button {
    display: flex;
    gap: var(--s5);
    align-items: center;
    justify-content: space-between;
    height: var(--control);
    padding: 0 var(--s2);
    border-radius: var(--radius-small);
  }
  button:focus {
    outline: none;
    background: var(--accent-solid);
    color: var(--on-accent);
  }
  button:not(:focus) small {
    color: var(--muted);
  }
</style>
