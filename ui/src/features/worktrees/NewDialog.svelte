<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../core/bridge';
  import { focusComposer } from '../../core/focus';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';

  interface Props {
    workspace: number;
    oncreated?: (session: number) => void;
  }

  let { workspace, oncreated }: Props = $props();

  const offer = new Resource(() => call('worktree_offer', { workspace }));
  let branch = $derived(offer.value?.branch ?? '');
  let base = $derived(offer.value?.bases.current ?? '');
  let setup = $derived(offer.value?.setup ?? '');
  const work = new Work(untrack(() => ({ type: 'newWorktree', workspace })));

  function onsubmit() {
    const made = call('new_worktree_session', { workspace, branch, base, setup });
    // The work shows a failure.
    made.then(oncreated, () => {});
    work.run('Checking out…', made, () => (closeDialog(), focusComposer()));
  }
</script>

<Dialog title="New session in a worktree">
  <form id="new-worktree" spellcheck="false" {onsubmit}>
    {#if offer.value}
      <p class="muted">The agent gets its own checkout, outside the project's folder.</p>
      <label>
        New branch
        <input class="input mono" name="branch" bind:value={branch} {@attach (it) => it.focus()} />
      </label>
      <label>
        Start from
        <input class="input mono" name="base" list="worktree-bases" bind:value={base} />
        <small class="muted">A branch, tag or commit. Uncommitted changes stay behind.</small>
      </label>
      <datalist id="worktree-bases">
        {#each offer.value.bases.branches as name, index (index)}<option value={name}
          ></option>{/each}
      </datalist>
      <label>
        Set-up command
        <input class="input mono" name="setup" placeholder="Optional" bind:value={setup} />
        <small class="muted">
          Such as <code>npm ci && make</code>. Your shell runs it, outside the sandbox, and it is
          kept for this workspace. Ignored files that <code>.worktreeinclude</code> lists are copied in
          first.
        </small>
      </label>
    {:else if !offer.failure}
      <p class="muted">Reading the branches…</p>
    {/if}
    {#if work.failure ?? offer.failure}
      <p class="failure selectable" role="alert">{work.failure ?? offer.failure}</p>
    {/if}
  </form>
  {#snippet footer()}
    <CancelButton {work} />
    <button class="button primary" form="new-worktree" disabled={!!work.doing || !offer.value}>
      Create
    </button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: var(--s3);
  }
  label {
    display: grid;
    gap: var(--s1);
  }
</style>
