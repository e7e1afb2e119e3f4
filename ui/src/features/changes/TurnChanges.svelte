<!-- @component The block that closes a turn: every file that changed on disk. -->
<script lang="ts">
  import { FileStack, Undo2 } from 'lucide';
  import type { ChangedFile } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import type { BlockProps } from '../../core/transcript/props';
  import Heading from '../../kit/Heading.svelte';
  import Icon from '../../kit/Icon.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { counted } from '../../kit/words';
  import { setCheck } from '../checks/actions';
  import TurnVerdict from '../checks/TurnVerdict.svelte';
  import FileSummary from '../diff/FileSummary.svelte';
  import LineCounts from '../diff/LineCounts.svelte';
  import UndoButton from '../undo/UndoButton.svelte';
  import { review, showChanges } from './actions';
  import Checkout from './Checkout.svelte';

  let { entry, content }: BlockProps<'turn-changes'> = $props();

  const changes = $derived(content.changes);
  const session = $derived(entry.at.session);
  const owner = $derived(sessions.byId.get(session));
  // Nothing has happened in the session since this turn.
  const isLatest = $derived(!!owner && (entry.block.time ?? 0) >= owner.updatedAt);
  const scope = $derived({ type: 'turn', block: entry.id } as const);
  const place = $derived(
    changes.folder ? `the added folder ${changes.folder.split('/').at(-1)}` : 'this turn',
  );
  const isCut = $derived(changes.count > changes.files.length);
  const whole = new Resource(async () =>
    isCut ? call('changed_files', { session, scope }) : undefined,
  );
  const kept = new Resource(() => call('can_undo', { session, block: entry.id }));

  const files = $derived(whole.value ?? changes.files);
  const unexplained = $derived(files.filter((file) => file.authorship !== 'patch').length);
  const UNEXPLAINED = 'by a command or by you';

  const notes = $derived([
    unexplained > 0 &&
      `${unexplained < files.length ? `${unexplained} changed` : 'Changed'} ${UNEXPLAINED}.`,
    changes.shared &&
      'Another session was running in this folder, and may have made some of these.',
    changes.late && 'Lectern closed during this turn, so this runs until its next launch.',
    changes.patchesOnly
      ? "This is Codex's own diff. It leaves out what commands did, and cannot be undone."
      : kept.value === false &&
        'This turn can no longer be undone: its snapshot was removed to save space.',
    isCut && whole.failure && `Only the first ${changes.files.length} files are still known.`,
  ]);
</script>

{#snippet line(file?: ChangedFile)}
  {#if file}
    <button
      class="file"
      title="Changed {file.authorship === 'patch' ? 'by a patch' : UNEXPLAINED}"
      onclick={() => showChanges(scope, file.path)}
    >
      <FileSummary {file} />
    </button>
  {/if}
{/snippet}

<div class="card">
  {#if changes.checkout}<Checkout checkout={changes.checkout} />{/if}
  {#if changes.count}
    <Heading icon={FileStack}>
      <strong>
        {counted(changes.count, changes.checkout?.count ? 'other file' : 'file')} changed in {place}
      </strong>
      {#snippet facts()}<LineCounts added={changes.added} removed={changes.removed} />{/snippet}
    </Heading>
    {#if whole.value}
      <VirtualList class="well files" count={whole.value.length} rowHeight={26}>
        {#snippet row(index)}{@render line(whole.value?.[index])}{/snippet}
      </VirtualList>
    {:else}
      <div class="well files">
        {#each changes.files as file (file)}{@render line(file)}{/each}
      </div>
    {/if}
    <footer>
      <div class="muted">
        {#if owner?.verdict?.turn === entry.id}<TurnVerdict session={owner} />{/if}
        {#each notes.filter(Boolean) as note (note)}<small>{note}</small>{/each}
      </div>
      <span>
        {#if isLatest && !owner?.check && !changes.folder}
          <button class="button quiet" onclick={() => setCheck.run({})}>{setCheck.title}</button>
        {/if}
        {#if !changes.patchesOnly && kept.value !== false}
          <UndoButton
            {session}
            target={{ type: 'block', block: entry.id }}
            name={changes.folder ? 'Undo in this folder' : 'Undo turn'}
            quiet
          >
            <Icon icon={Undo2} size={13} />
          </UndoButton>
        {/if}
        <button class="button primary" onclick={() => review(scope, changes.count)}>Review</button>
      </span>
    </footer>
  {/if}
</div>

<style>
  .card :global(.files) {
    max-height: 170px;
    overflow: auto;
  }
  .file,
  footer {
    display: flex;
    gap: var(--s2);
    align-items: center;
    width: 100%;
    padding-inline: 10px;
  }
  .file {
    height: 26px;
    outline-offset: -2px;
  }
  .file:hover {
    background: var(--hover);
  }
  footer {
    flex-wrap: wrap;
    padding-block: 6px;
    border-top: 1px solid var(--border);
  }
  footer div {
    display: grid;
    flex: 1;
  }
  /* In a narrow column the buttons go below a note, which would else be a few words wide. */
  footer div:has(:global(*)) {
    min-width: min(14em, 100%);
  }
  footer span {
    display: flex;
    gap: var(--s2);
    margin-inline-start: auto;
  }
</style>
