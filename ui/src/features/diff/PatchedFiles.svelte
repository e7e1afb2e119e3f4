<!-- @component The files of a patch, each of which unfolds to its diff. -->
<script lang="ts">
  import { FileDiff, FileMinus, FilePlus } from 'lucide';
  import type { BlockRef, PatchedFile } from '../../contract';
  import Disclosure from '../../core/transcript/Disclosure.svelte';
  import { getTranscript } from '../../core/transcript/transcript.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { counted } from '../../kit/words';
  import FileLink from '../links/FileLink.svelte';
  import LineCounts from './LineCounts.svelte';
  import Patch from './Patch.svelte';
  import { kindOf } from './patched';

  interface Props {
    at: BlockRef;
    files: PatchedFile[];
    startOpen?: boolean;
  }

  let { at, files, startOpen }: Props = $props();

  const STEP = 50;
  const ICONS = { add: FilePlus, update: FileDiff, delete: FileMinus };
  const transcript = getTranscript();
  let limit = $state(STEP);
  $effect(() => {
    if (transcript.soughtIn(at.id)) limit = files.length;
  });
</script>

{#each files.slice(0, limit) as file, index (index)}
  <div class="well" style:--tone="var(--muted)">
    <Disclosure
      key="{at.id}:{index}"
      icon={ICONS[file.kind]}
      startsOpen={startOpen}
      toggleLabel="Show the diff of {file.path}"
    >
      {#snippet title()}
        <code class="verbatim">
          {#if file.movedTo}<Revealed
              text="{file.path} → "
            />{/if}{#if file.kind === 'delete'}<Revealed text={file.path} />{:else}<FileLink
              session={at.session}
              path={file.movedTo ?? file.path}
            />{/if}
        </code>
      {/snippet}
      {#snippet facts()}
        {kindOf(file)}
        <LineCounts added={file.added} removed={file.removed} />
      {/snippet}
      <Patch {at} {index} {file} />
    </Disclosure>
  </div>
{/each}
{#if files.length > limit}
  <div class="well">
    <button class="button quiet" onclick={() => (limit += 4 * STEP)}>
      Show more ({counted(files.length - limit, 'file')} left)
    </button>
  </div>
{/if}
