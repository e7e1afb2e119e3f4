<!-- @component Both sides of each conflict in a file, with the choices. -->
<script lang="ts">
  import type { ConflictedFile, ConflictChoice, ConflictKind, DiffLine } from '../../contract';
  import { call, messageOf } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { scrollable } from '../../kit/scrollable';
  import { counted } from '../../kit/words';
  import DiffLineView from '../diff/DiffLineView.svelte';

  interface Props {
    session: number;
    /** A new one comes whenever the disk may have changed. */
    file: ConflictedFile;
    disabled: boolean;
    onchange: () => void;
    onedit: (line: number) => void;
  }

  let { session, file, disabled, onchange, onedit }: Props = $props();

  const WHY: Record<ConflictKind, string> = {
    lines: 'Only part of a conflict’s markers is left. Remove the rest, or take one side’s file.',
    whole: 'Both sides changed this, and the two cannot be blended.',
    onlyInWorktree: 'This worktree changed it, and the workspace deleted or moved it.',
    onlyInWorkspace: 'This worktree deleted or moved it, and the workspace changed it.',
  };

  const sides = new Resource(() => call('conflict_lines', { session, path: file.path }));
  let failure = $state<string>();

  async function choose(choice: ConflictChoice, place: number | null = null) {
    const [path, version, done] = [file.path, sides.value?.version ?? '', onchange];
    const settled = call('settle_conflict', { session, path, version, place, choice });
    failure = await settled.then(() => undefined, messageOf);
    done();
  }
</script>

{#snippet choice(name: string, side: ConflictChoice, place: number | null = null)}
  <button class="button" {disabled} onclick={() => choose(side, place)}>{name}</button>
{/snippet}

{#snippet code(name: string, lines: DiffLine[])}
  <div class="lines code selectable" role="group" aria-label={name} {@attach scrollable}>
    <div class="rows">
      {#each lines as line, index (index)}<DiffLineView {line} />{/each}
    </div>
  </div>
{/snippet}

{#if failure ?? sides.failure}
  <p class="row failure selectable" role="alert">{failure ?? sides.failure}</p>
{/if}
{#if sides.value}
  {const { places, count, whole } = $derived(sides.value)}
  {#if file.isSettled}
    <div class="row">
      <span>Reopening it drops what was done to it since the update.</span>
      {@render choice('Reopen', 'reopen')}
    </div>
  {:else if !count}
    <div class="row">
      <span>{WHY[file.kind]}{whole.length ? ' Taking the workspace’s would do this:' : ''}</span>
      {@render choice('Keep the worktree’s', 'worktree')}
      {@render choice('Take the workspace’s', 'workspace')}
    </div>
    {#if whole.length}{@render code('From the worktree’s to the workspace’s', whole)}{/if}
  {:else}
    {#if count > 1}
      <div class="row">
        <span>
          {counted(count, 'conflict')}{count > places.length
            ? `, of which these are the first ${places.length}`
            : ''}
        </span>
        {@render choice('Keep all the worktree’s', 'worktree')}
        {@render choice('Take all the workspace’s', 'workspace')}
      </div>
    {/if}
    {#each places as place, index (index)}
      <div class="place" role="group" aria-label="Conflict at line {place.line}">
        <div class="row">
          <b>This worktree</b>
          <span>
            <button class="line" title="Open in editor" onclick={() => onedit(place.line)}>
              line {place.line}{place.isCut ? ', shown in part' : ''}
            </button>
          </span>
          {@render choice('Keep this', 'worktree', index)}
        </div>
        <div class="row">
          <b>The workspace</b><span></span>
          {@render choice('Take this', 'workspace', index)}
          {@render choice('Keep both', 'both', index)}
        </div>
        {@render code('This worktree', place.worktree)}
        {@render code('The workspace', place.workspace)}
      </div>
    {/each}
  {/if}
{/if}

<style>
  .row {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: 6px var(--s2) 6px var(--s3);
    font-size: var(--text-small);
    --control: 22px;
    --text-ui: var(--text-small);
  }
  b {
    font-weight: 600;
    white-space: nowrap;
  }
  span {
    flex: 1;
    color: var(--muted);
  }
  .line:hover {
    text-decoration: underline;
  }
  .place {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .place:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  .place > :nth-child(even) {
    border-left: 1px solid var(--border);
  }
  .lines {
    padding-bottom: 6px;
    overflow: auto;
    line-height: var(--code-row);
    outline-offset: -2px;
  }
  .rows {
    width: max-content;
    min-width: 100%;
  }
  /* Neither side is an addition to the other, and the file's own numbers count the markers. */
  .place :global(:is(.line-number, .sign)) {
    display: none;
  }
  .place .rows > :global(*) {
    min-height: var(--code-row);
    padding-left: var(--s3);
  }
  .place .lines:last-child .rows > :global(.added) {
    --change: var(--blue);
  }
</style>
