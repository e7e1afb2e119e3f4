<!-- @component The conflicts that an update left, and the three ways to settle them. -->
<script lang="ts">
  import { Check } from 'lucide';
  import type { ConflictedFile, Session, Transfer } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { onDiskChange } from '../../core/disk';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import { counted } from '../../kit/words';
  import { openInEditor } from '../links/open';
  import ConflictSides from './ConflictSides.svelte';
  import FileFrame from './FileFrame.svelte';
  import { refresh, standingOf } from './standings.svelte';

  let { session, go }: { session: Session; go: (view: Transfer) => void } = $props();

  const OPEN_FILES = 5;

  let looks = $state(0);
  const conflicts = new Resource(
    () => call('conflicts', { session: session.id }),
    () => looks,
  );
  const files = $derived(conflicts.value ?? []);
  const left = $derived(files.filter(({ isSettled }) => !isSettled));
  const isWorking = $derived(sessions.byId.get(session.id)?.turnStartedAt !== null);

  $effect(() => onDiskChange(() => looks++));

  function onchange() {
    looks++;
    refresh(session.workspace);
  }

  const edit = ({ path }: ConflictedFile, line?: number) =>
    openInEditor(session.id, `${session.worktree?.folder}/${path}`, line);

  async function resolve() {
    if (await attempt('resolve_conflicts', { session: session.id })) closeDialog();
  }
</script>

<Dialog title="Conflicts with the workspace" width={files.length ? 980 : 460}>
  <p class={conflicts.failure ? 'failure selectable' : 'muted'} role="status">
    {#if !conflicts.value}
      {conflicts.failure ?? 'Looking for conflicts…'}
    {:else if left.length && isWorking}
      Codex is at work in this worktree. You can choose once its turn has ended.
    {:else if left.length}
      {counted(left.length, 'file')} left. Choose a side, edit the file until its markers are gone, or
      let Codex combine the two.
    {:else if files.length}
      All conflicts are settled, and this worktree can land.
    {:else}
      This worktree has no conflicts to settle. An update from the workspace brings any to light.
    {/if}
  </p>
  {#if files.length}
    <FileFrame
      {files}
      height="min(56vh, {80 + 180 * files.length}px)"
      startsOpen={(file) => left.slice(0, OPEN_FILES).includes(file)}
    >
      {#snippet facts(file)}
        {#if file.isSettled}<small class="settled">
            <Icon icon={Check} size={12} /> Settled
          </small>{/if}
        {#if file.kind !== 'onlyInWorkspace'}
          <button class="button quiet" onclick={() => edit(file)}>Open in editor</button>
        {/if}
      {/snippet}
      {#snippet details(file)}
        <ConflictSides
          session={session.id}
          {file}
          disabled={isWorking}
          {onchange}
          onedit={(line) => edit(file, line)}
        />
      {/snippet}
    </FileFrame>
  {/if}
  {#snippet footer()}
    {#if files.length}
      <button class="button quiet undo" onclick={() => go('undo')}>Undo the update…</button>
    {/if}
    {#if left.length}
      <button class="button" onclick={closeDialog}>Later</button>
      <button class="button primary" disabled={isWorking} onclick={resolve}>
        Resolve with Codex
      </button>
    {:else if conflicts.value}
      {#if !files.length || standingOf(session)?.isBehind}
        <button class="button" onclick={() => go('update')}>Update from workspace</button>
      {/if}
      <button class="button primary" onclick={() => go('loose')}>Apply to workspace</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  p:not(:last-child) {
    margin-bottom: var(--s3);
  }
  .settled {
    display: flex;
    gap: var(--s1);
    align-items: center;
    color: var(--green);
  }
  .undo {
    margin-right: auto;
  }
</style>
