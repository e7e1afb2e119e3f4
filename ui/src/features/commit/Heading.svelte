<!-- @component The commit view's top line: where the commit goes, and the other places. -->
<script lang="ts">
  import { GitBranch, RefreshCw, X } from 'lucide';
  import { onDiskChange } from '../../core/disk';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import type { CommitDraft } from './draft.svelte';

  let { draft }: { draft: CommitDraft } = $props();

  const view = $derived(draft.view);
  const disabled = $derived(!!draft.work);
  const hasWorktree = $derived(!!sessions.byId.get(draft.session)?.worktree);
  /** The view never changes under the user's hands, so it only says when the disk has. */
  let outdated = $state<number>();
  $effect(() => onDiskChange((changes) => changes && (outdated = view?.id)));
</script>

<header>
  <h2>Commit</h2>
  {#if view}
    {const { base, place } = $derived(view)}
    <span class="muted"><Icon icon={GitBranch} size={13} /></span>
    <span class="muted truncate">
      {base.branch ?? 'Detached HEAD'}{base.last ? '' : ', its first commit'}
      {#if place.submodule}in <code>{place.submodule}</code>{/if}
    </span>
    {#if place.submodule}
      <button
        class="button quiet"
        {disabled}
        onclick={() => draft.moveTo({ ...place, submodule: null })}
      >
        Leave the submodule
      </button>
    {:else if hasWorktree}
      {#each [false, true] as inWorkspace (inWorkspace)}
        <button
          class="button quiet"
          aria-pressed={place.inWorkspace === inWorkspace}
          {disabled}
          onclick={() => draft.moveTo({ inWorkspace, submodule: null })}
        >
          {inWorkspace ? 'In the workspace' : 'In the worktree'}
        </button>
      {/each}
    {/if}
  {/if}
  <small class="muted truncate">
    {#if view && outdated === view.id && !disabled}Files have changed since{/if}
  </small>
  <IconButton name="Refresh" icon={RefreshCw} size={13} {disabled} onclick={() => draft.read()} />
  <IconButton name="Close" icon={X} onclick={closeDialog} />
</header>

<style>
  header {
    display: flex;
    gap: 6px;
    align-items: center;
    padding: 10px var(--s3) 10px var(--s4);
    border-bottom: 1px solid var(--border);
    --control: 24px;
  }
  h2 {
    margin-right: 6px;
    font-size: var(--text-body);
  }
  .button {
    font-size: var(--text-small);
  }
  small {
    flex: 1;
    text-align: right;
  }
</style>
