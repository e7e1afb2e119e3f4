<!-- @component One line of a unified diff, for a `.lines` list. -->
<script lang="ts">
  import type { DiffLine } from '../../contract';
  import { nodesOf } from './spans';

  let { line }: { line: DiffLine } = $props();

  const SIGNS = { context: '', added: '+', removed: '-', gap: '⋯' };
</script>

<div class={line.kind}>
  <span class="line-number" data-number={line.old}></span>
  <span class="line-number" data-number={line.new}></span>
  <span class="sign" data-sign={SIGNS[line.kind]}></span>
  <span {@attach (text) => text.replaceChildren(...line.spans.flatMap(nodesOf))}></span>
</div>

<style>
  .added {
    --change: var(--green);
  }
  .removed {
    --change: var(--red);
  }
  .added,
  .removed {
    background: color-mix(in srgb, var(--change) 9%, transparent);
  }
  .gap {
    background: var(--inset);
  }
  .sign {
    flex: none;
    width: 1.5em;
    padding-left: var(--s1);
    color: var(--change, var(--muted));
  }
  .sign::before {
    content: attr(data-sign);
  }
  div :global(mark) {
    border-radius: 2px;
    background: color-mix(in srgb, var(--change) 16%, transparent);
  }
  /* Not every colour of code is legible on the stronger tint. */
  div :global(:is(mark, mark *)) {
    color: var(--text);
  }
  div :global(.line-ending) {
    margin-left: var(--s2);
    padding-inline: var(--s1);
    font: 11px var(--font);
  }
</style>
