<!-- @component A pull that needs the user. -->
<script lang="ts">
  import type { Failure, PullOutcome, PullStrategy } from '../../contract';
  import { attempt } from '../../core/attempt';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import { scrollable } from '../../kit/scrollable';
  import { counted } from '../../kit/words';
  import FileLink from '../links/FileLink.svelte';
  import './branch.css';
  import { goOn } from './elsewhere';
  import GitOutcome from './GitOutcome.svelte';

  interface Props {
    session: number;
    outcome: Exclude<PullOutcome, { type: 'pulled' }> | ({ type: 'failed' } & Failure);
    retry: (strategy?: PullStrategy) => void;
  }

  let { session, outcome, retry }: Props = $props();

  const LISTED_FILES = 100;

  function again(strategy?: PullStrategy) {
    retry(strategy);
    closeDialog();
  }

  async function resolve(files: string[]) {
    const text =
      'A pull left conflict markers in these files. Resolve them so that the intent of both sides is kept. Do not commit.\n\n' +
      files.map((file) => `- ${file}`).join('\n');
    if (await attempt('send', { session, text })) closeDialog();
  }
</script>

<Dialog title="Pull" width={540}>
  <div class="branch-stack">
    {#if outcome.type === 'failed'}
      <GitOutcome work={{ type: 'pull', session }} failure={outcome.message} />
    {:else if outcome.type === 'rewritten'}
      <p>
        Pulled. A forced push had removed {counted(outcome.dropped, 'commit')} from the remote, and the
        rebase has done the same to your branch.
      </p>
      <p class="muted selectable">
        Before that it was at <code>{outcome.former.slice(0, 10)}</code>. Create a branch from there
        to get the work back.
      </p>
    {:else if outcome.type === 'diverged'}
      <p>
        You have {counted(outcome.ahead, 'commit')} that the remote lacks, and it has {counted(
          outcome.behind,
          'commit',
        )} that you lack.
      </p>
      <p class="muted">
        Merging joins the two with a merge commit. Rebasing writes your commits again, on top of the
        remote's.
      </p>
    {:else}
      <p>
        {#if outcome.type === 'conflicts'}
          These files have conflicts. Resolve them{outcome.merging
            ? ', and then commit the merge'
            : ''}.
        {:else}
          A rebase conflicts in these files, so nothing has changed. Merging lets you resolve them
          all at once.
        {/if}
      </p>
      <ul class="branch-rows mono" aria-label="Conflicts" {@attach scrollable}>
        {#each outcome.files.slice(0, LISTED_FILES) as path (path)}<li>
            <FileLink {session} {path} />
          </li>{/each}
        {#if outcome.files.length > LISTED_FILES}<li class="muted">
            and {outcome.files.length - LISTED_FILES} more
          </li>{/if}
      </ul>
    {/if}
  </div>
  {#snippet footer()}
    <button class="button" onclick={closeDialog}>
      {outcome.type === 'conflicts' ? 'Later' : outcome.type === 'rewritten' ? 'Done' : 'Cancel'}
    </button>
    {#if outcome.type === 'failed'}
      {#if outcome.message.includes('no upstream')}
        <button class="button primary" onclick={() => goOn('git.push', session)}>Push…</button>
      {:else}
        <button class="button" onclick={() => goOn('commit.open', session)}>Commit…</button>
        <button class="button primary" onclick={() => again()}>Try again</button>
      {/if}
    {:else if outcome.type === 'conflicts'}
      {const { files, merging } = $derived(outcome)}
      {#if merging}<button class="button" onclick={() => goOn('git.abortMerge', session)}>
          Abort the merge…
        </button>{/if}
      <button class="button primary" onclick={() => resolve(files)}>Resolve with Codex</button>
    {:else if outcome.type !== 'rewritten'}
      {#if outcome.type === 'diverged'}<button class="button" onclick={() => again('rebase')}>
          Rebase
        </button>{/if}
      <button class="button primary" onclick={() => again('merge')}>Merge</button>
    {/if}
  {/snippet}
</Dialog>
