<!-- @component What is out of the ordinary about the checkout, each with its way on. -->
<script lang="ts">
  import type { CommitView } from '../../contract';
  import type { CommitDraft } from './draft.svelte';
  import { UNDERWAY } from './words';

  let { draft, view }: { draft: CommitDraft; view: CommitView } = $props();

  const { base, place, submodules, strangers } = $derived(view);
</script>

<div>
  {#if base.underway}
    <p>{UNDERWAY[base.underway]}</p>
  {:else if base.branch === null}
    <p>HEAD is detached, so this commit will be on no branch. Create one afterwards to keep it.</p>
  {/if}
  {#each submodules as submodule (submodule)}
    <p>
      The submodule <code>{submodule}</code> has changes of its own.
      <button
        aria-label="Show the changes in {submodule}"
        disabled={!!draft.work}
        onclick={() => draft.moveTo({ ...place, submodule })}
      >
        Show
      </button>
    </p>
  {/each}
  {#each strangers as folder (folder)}
    <p><code>{folder}</code> is a repository itself. Add it as a submodule, or to .gitignore.</p>
  {/each}
</div>

<style>
  div {
    flex: none;
    max-height: 20vh;
    overflow-y: auto;
  }
  p {
    padding: var(--s1) var(--s4);
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--yellow) 8%, var(--page));
    font-size: var(--text-small);
  }
  button {
    color: var(--accent);
    font-weight: 500;
  }
</style>
