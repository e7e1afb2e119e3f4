<!-- @component Exactly what an undo will do, file by file. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { UndoFile, UndoTarget } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Revealed from '../../kit/Revealed.svelte';
  import Spinner from '../../kit/Spinner.svelte';
  import VirtualList from '../../kit/VirtualList.svelte';
  import { counted } from '../../kit/words';
  import { describeMove } from '../diff/words';
  import HunkLines from './HunkLines.svelte';
  import { RISKS, warningsOf } from './risks';
  import Untouched from './Untouched.svelte';

  type Props = {
    session: number;
    target: UndoTarget;
    verb: string;
    onclose: (confirmed: boolean) => void;
  };

  let { session, target, verb, onclose }: Props = $props();

  const TITLES = {
    block: 'Undo changes',
    turnsAfter: 'Undo the later turns',
    rest: 'Finish the undo',
  };
  const ACTIONS = {
    restore: 'Restore',
    remove: 'Remove',
    revert: 'Revert',
    merge: 'Revert, keeping later edits',
  };
  const AUTHORS = {
    patch: '',
    unexplained: 'changed during the turn',
    maybeAnotherSession: "may be another session's",
  };

  let attempts = $state(0);
  const preview = new Resource(
    () => call('preview_undo', { session, target }),
    () => attempts,
  );
  const files = $derived(preview.value?.files ?? []);
  const isRedo = $derived(preview.value?.isRedo);
  const choices = new SvelteMap<string, boolean>();
  const isSelected = (file: UndoFile) => choices.get(file.path) ?? file.selected;
  const paths = $derived(files.filter(isSelected).map((file) => file.path));
  const title = $derived.by(() => {
    if (target.type === 'listed') return `${verb} this ${target.hunk ? 'hunk' : 'file'}`;
    return isRedo ? 'Redo changes' : TITLES[target.type];
  });
  /** The user has picked a listed change by its lines, and it may be of no turn at all. */
  const tells = (author: UndoFile['authorship']) =>
    !isRedo && !(target.type === 'listed' && author === 'unexplained');
  const has = (author: UndoFile['authorship']) =>
    tells(author) && files.some((file) => !file.risk && file.authorship === author);
  const noteOn = ({ risk, authorship }: UndoFile) =>
    risk ? RISKS[risk] : tells(authorship) ? AUTHORS[authorship] : '';
  const actionOn = ({ action }: UndoFile) =>
    isRedo ? ACTIONS[action].replace('Revert', 'Change again') : ACTIONS[action];
  /** Whoever asked for several turns goes on with their own work, even if no file changes. */
  const mayBeEmpty = $derived(target.type === 'turnsAfter');
  const work = new Work();
  let confirmed = Promise.resolve(false);

  onDestroy(async () => onclose(await confirmed));

  async function confirm(id: number) {
    const done = paths.length ? call('confirm_undo', { preview: id, paths }) : Promise.resolve();
    confirmed = work.run(isRedo ? 'Redoing…' : 'Undoing…', done, closeDialog);
    // A preview can be confirmed only once.
    if (!(await confirmed)) attempts++;
  }
</script>

<Dialog {title} width={target.type === 'listed' && target.hunk ? 720 : 600}>
  <div class="plan">
    {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
    {#if preview.failure}
      <p class="failure" role="alert">{preview.failure}</p>
    {:else if !preview.value}
      <p class="buttons muted"><Spinner /> Comparing with the files as they are now…</p>
    {:else}
      {#if preview.value.liveCommands.length}
        <div class="warning" role="alert">
          These commands are still running, and may write again after the undo:
          {#each preview.value.liveCommands as line, index (index)}
            <code class="truncate">{line}</code>
          {/each}
        </div>
      {/if}
      {#each warningsOf(preview.value) as warning (warning)}
        <p class="warning" role="alert"><span><Revealed text={warning} /></span></p>
      {/each}
      {#if files.length}
        <div class="files">
          {#if files.length > 1}<label class="all">
              <input
                type="checkbox"
                checked={paths.length === files.length}
                indeterminate={paths.length > 0 && paths.length < files.length}
                onchange={({ currentTarget: { checked } }) =>
                  files.forEach((file) => choices.set(file.path, checked))}
              />
              {paths.length.toLocaleString('en')} of {counted(files.length, 'file')} selected
            </label>{/if}
          <VirtualList style="max-height: min(364px, 36vh)" count={files.length} rowHeight={28}>
            {#snippet row(index)}
              {const file = $derived(files[index])}
              {#if file}
                <label title={file.path}>
                  <input
                    type="checkbox"
                    aria-label={file.path}
                    bind:checked={() => isSelected(file), (on) => choices.set(file.path, on)}
                  />
                  <code class="truncate"><Revealed text={file.path} /></code>
                  <small class="truncate muted">{noteOn(file)}</small>
                  <span class={file.action}>{actionOn(file)}</span>
                </label>
              {/if}
            {/snippet}
          </VirtualList>
          {#if preview.value.lines.length}<HunkLines
              lines={preview.value.lines}
              more={preview.value.moreLines}
            />{/if}
        </div>
      {:else}
        <p>There is nothing to {isRedo ? 'redo' : 'undo'}: no file would change.</p>
      {/if}
      {#if has('unexplained')}
        <small class="muted">
          No patch explains the files marked “{AUTHORS.unexplained}”. They may include your own
          edits from that time.
        </small>
      {/if}
      {#if has('maybeAnotherSession')}
        <small class="muted">
          Another session was running in this folder, so what may be its work starts deselected.
        </small>
      {/if}
      {#if preview.value.headMoves.length}
        <small class="muted">
          <Revealed text={preview.value.headMoves.map(describeMove).join('. ')} />. Undo leaves it
          there, and keeps the commits and what git checked out.
        </small>
      {/if}
      <Untouched files={preview.value.gone} areGone />
      <Untouched files={preview.value.untouched} />
    {/if}
  </div>
  {#snippet footer()}
    <CancelButton {work} />
    <button
      class="button primary"
      disabled={!preview.value || !!work.doing || (!paths.length && !mayBeEmpty)}
      onclick={() => preview.value && confirm(preview.value.id)}
    >
      Confirm {isRedo ? 'redo' : verb.toLowerCase()}
    </button>
  {/snippet}
</Dialog>

<style>
  .plan,
  .warning {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .plan {
    gap: var(--s3);
  }
  .warning {
    padding: var(--s2) var(--s3);
    overflow-wrap: anywhere;
    border-radius: var(--radius-small);
    background: color-mix(in srgb, var(--yellow) 12%, transparent);
  }
  .files {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: 6px;
  }
  label {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding-inline: 10px;
    white-space: nowrap;
  }
  label:hover {
    background: var(--hover);
  }
  .all {
    height: 30px;
    border-bottom: 1px solid var(--border);
    background: var(--inset);
    color: var(--muted);
  }
  label small {
    flex: 1 100 auto;
  }
  .restore {
    color: var(--green);
  }
  .remove {
    color: var(--red);
  }
</style>
