<script lang="ts">
  import type { CommitList } from '../../contract';
  import { scrollable } from '../../kit/scrollable';

  let { commits, label }: { commits: CommitList; label: string } = $props();

  const more = $derived(commits.count - commits.latest.length);
</script>

<ul class="branch-rows selectable" aria-label={label} {@attach scrollable}>
  {#each commits.latest as [id, author, subject] (id)}
    <li>
      <code class="muted">{id}</code>
      <span class="truncate fill" title={subject}>{subject}</span>
      <small class="muted">{author}</small>
    </li>
  {/each}
  {#if more > 0}<li class="muted">and {more.toLocaleString('en')} more</li>{/if}
</ul>

<style>
  code,
  small {
    white-space: nowrap;
  }
</style>
