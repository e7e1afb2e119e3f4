<!-- @component In a new session's composer: whether it works in the folder, or in a worktree. -->
<script lang="ts">
  import { Folder, GitBranch, Split } from 'lucide';
  import type { Session } from '../../contract';
  import { hintFor, runAction } from '../../core/actions/registry';
  import { call } from '../../core/bridge';
  import { focusComposer } from '../../core/focus';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { successors, togglePlace, wantsWorktree } from './place.svelte';

  let { session }: { session: Session } = $props();

  const PLACES = [
    { name: 'Folder', icon: Folder, isWorktree: false },
    { name: 'New worktree', icon: GitBranch, isWorktree: true },
  ];

  const workspace = $derived(session.workspace);
  const wanted = $derived(wantsWorktree(session.id));
  const offer = new Resource(async () => wanted && call('worktree_offer', { workspace }));
  const note = $derived.by(() => {
    if (!wanted) return sessions.workspaceWith(workspace)?.path;
    if (successors.has(session.id)) return 'Checking out…';
    if (!offer.value) return offer.failure;
    return `From ${offer.value.bases.current}, on a branch named after your message`;
  });

  function choose(isWorktree: boolean) {
    if (isWorktree !== wanted) togglePlace.run({});
    focusComposer();
  }
</script>

<div role="group" aria-label="Where it works">
  {#each PLACES as { name, icon, isWorktree } (name)}
    <button
      class="button quiet"
      aria-label={name}
      aria-pressed={isWorktree === wanted}
      title={hintFor(togglePlace)}
      disabled={successors.has(session.id)}
      onclick={() => choose(isWorktree)}
    >
      <Icon {icon} size={12} />
      {name}
    </button>
  {/each}
  <span class={wanted && offer.failure ? 'failure' : 'muted truncate'} title={note}>{note}</span>
  <button
    class="button quiet"
    aria-label="Attempts…"
    title="Send it to several sessions, and compare them"
    disabled={successors.has(session.id)}
    onclick={() => runAction('attempts.start')}
  >
    <Icon icon={Split} size={12} />
    Attempts…
  </button>
</div>

<style>
  div {
    display: flex;
    gap: 2px;
    align-items: center;
    padding: var(--s1) 6px;
    border-bottom: 1px solid var(--border);
    font-size: var(--text-small);
    --control: 24px;
    --text-ui: var(--text-small);
  }
  .button {
    gap: var(--s1);
    padding-inline: 6px;
  }
  span {
    flex: 1;
    padding-left: var(--s2);
  }
</style>
