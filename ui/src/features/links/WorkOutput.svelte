<!-- @component What git and its hooks print during `work`, as it comes, with links. -->
<script lang="ts">
  import type { Cancellable } from '../../contract';
  import { call } from '../../core/bridge';
  import { progressCount } from '../../core/progress/progress.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Html from '../../kit/Html.svelte';
  import { scrollable } from '../../kit/scrollable';
  import { linkOutput } from './linker';

  let { work, session }: { work: Cancellable; session: number } = $props();

  const output = new Resource(
    () => call('work_output', { work }),
    () => progressCount(work),
  );
  const lines = $derived(output.value ?? []);
  let isAtEnd = true;

  function follow(host: Element) {
    void lines;
    if (isAtEnd) host.scrollTop = host.scrollHeight;
    linkOutput(
      host,
      { session },
      () => [...host.children],
      async () => [],
    );
  }

  function onscroll({ currentTarget: host }: { currentTarget: Element }) {
    isAtEnd = host.scrollHeight - host.scrollTop - host.clientHeight < 4;
  }
</script>

{#if lines.length > 0}
  <div
    class="output code selectable"
    role="group"
    aria-label="Git's output"
    {onscroll}
    {@attach scrollable}
    {@attach follow}
  >
    <!-- Links change a line's nodes, so a line that changes gets new ones. -->
    {#each lines as html, index (`${index} ${html}`)}<div><Html {html} /></div>{/each}
  </div>
{/if}

<style>
  .output {
    max-height: calc(12 * var(--code-row) + 14px);
    padding: 6px var(--s3);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--inset);
    white-space: pre;
    tab-size: 8;
    outline-offset: -2px;
  }
  .output > div {
    min-height: var(--code-row);
  }
</style>
