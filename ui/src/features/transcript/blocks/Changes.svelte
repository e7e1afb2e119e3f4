<!-- @component One patch of the agent's. -->
<script lang="ts">
  import { Pencil } from 'lucide';
  import Disclosure from '../../../core/transcript/Disclosure.svelte';
  import type { BlockProps } from '../../../core/transcript/props';
  import Revealed from '../../../kit/Revealed.svelte';
  import { counted } from '../../../kit/words';
  import LineCounts from '../../diff/LineCounts.svelte';
  import Patch from '../../diff/Patch.svelte';
  import PatchedFiles from '../../diff/PatchedFiles.svelte';
  import { kindOf } from '../../diff/patched';
  import FileLink from '../../links/FileLink.svelte';

  let { entry, content }: BlockProps<'changes'> = $props();

  const state = $derived(entry.block.state);
  const files = $derived(content.files);
  const only = $derived(files.length === 1 ? files[0] : undefined);
  const kinds = $derived(new Set(files.map(kindOf)));
  const verb = $derived(kinds.size === 1 ? [...kinds][0] : 'Changed');
  const total = (side: 'added' | 'removed') => files.reduce((sum, file) => sum + file[side], 0);
</script>

<div class="step">
  <Disclosure
    key="{entry.id}:step"
    icon={Pencil}
    {state}
    toggleLabel={only ? `Show the diff of ${only.path}` : 'Show the files'}
  >
    {#snippet title(open)}
      {state === 'done' ? verb : 'Changes to'}
      {#if only}
        <code>
          {#if only.movedTo}<Revealed
              text="{only.path} → "
            />{/if}{#if only.kind === 'delete'}<Revealed text={only.path} />{:else}<FileLink
              session={entry.at.session}
              path={only.movedTo ?? only.path}
            />{/if}
        </code>
      {:else}
        {counted(files.length, 'file')}
        {#if !open}<code>
            <Revealed
              text={files
                .slice(0, 8)
                .map(({ path }) => path)
                .join(', ')}
            />
          </code>{/if}
      {/if}
    {/snippet}
    {#snippet facts()}<LineCounts added={total('added')} removed={total('removed')} />{/snippet}
    <div class="card inside">
      {#if only}<Patch at={entry.at} index={0} file={only} />{:else}<PatchedFiles
          at={entry.at}
          {files}
        />{/if}
    </div>
  </Disclosure>
</div>

<style>
  code {
    margin-left: 2px;
  }
</style>
