<script lang="ts">
  import { closeMenu, type MenuItem, type OpenMenu } from './menu.svelte';
  import { describe } from './shortcut';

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
    {#if item.startsGroup}<hr />{/if}
    <button
      role="menuitem"
      data-shortcut={item.shortcut && describe(item.shortcut)}
      aria-label={item.title}
      disabled={item.disabled}
      onpointermove={(event) => event.currentTarget.focus()}
      onclick={() => choose(item)}
    >
      {item.title}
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
  hr {
    margin: var(--s1) 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
  button::after {
    content: attr(data-shortcut);
    font-size: var(--text-small);
  }
  button:not(:focus)::after {
    color: var(--muted);
  }
</style>
