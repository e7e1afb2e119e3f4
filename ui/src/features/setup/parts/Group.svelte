<!-- @component A framed list of entries. `none` stands in for them while there are none. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  type Props = { title?: string; heading?: Snippet; none?: string; children: Snippet };
  let { title, heading, none, children }: Props = $props();
</script>

<section>
  {#if title ?? heading}
    <header>
      {#if title}<h3>{title}</h3>{/if}
      {@render heading?.()}
    </header>
  {/if}
  <ul>
    {@render children()}
    {#if none}<li class="none muted">{none}</li>{/if}
  </ul>
</section>

<style>
  header {
    display: flex;
    gap: var(--s2);
    align-items: center;
    min-height: 24px;
    margin-block: var(--s2) var(--s1);
  }
  h3 {
    flex: none;
    font-size: var(--text-ui);
  }
  ul {
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    list-style: none;
  }
  .none {
    padding: var(--s4) var(--s3);
    text-align: center;
  }
  .none:not(:only-child) {
    display: none;
  }
</style>
