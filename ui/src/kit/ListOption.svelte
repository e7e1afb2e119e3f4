<!-- @component A row of a list whose keys are handled by a field, which keeps the focus. -->
<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLElement> {
    selected: boolean;
    /** What the list was made from. When that changes, the selected row is shown again. */
    source: unknown;
  }

  let { selected, source, children, ...rest }: Props = $props();
</script>

<div
  role="option"
  aria-selected={selected}
  onmousedown={(event) => event.preventDefault()}
  {@attach (row) => void (source && selected && row.scrollIntoView({ block: 'nearest' }))}
  {...rest}
>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    gap: var(--s2);
    align-items: center;
    height: var(--control);
    padding: 0 var(--s2);
    border-radius: var(--radius-small);
  }
  div:hover {
    background: var(--hover);
  }
  div[aria-selected='true'] {
    background: var(--selected);
  }
  [aria-disabled='true'] {
    color: var(--muted);
  }
</style>
