<!-- @component Offers to redo the undos since it appeared, whose hunks have left a live diff. -->
<script lang="ts" module>
  import type { UndoReport } from '../../contract';
  import { onUpdate } from '../../core/updates';

  let undos = $state.raw<{ session: number; block: number; report: UndoReport }[]>([]);

  onUpdate('row', ({ session, row: { block } }) => {
    if (block.content.kind !== 'undo' || !block.content.report.count) return;
    const { report } = block.content;
    const redone = undos.findLast((undo) => `${undo.report.files}` === `${report.files}`);
    undos = undos.filter((undo) => undo.block !== block.id && !(report.isRedo && undo === redone));
    if (!report.isRedo) undos = [...undos, { session, block: block.id, report }];
  });
</script>

<script lang="ts">
  import { X } from 'lucide';
  import IconButton from '../../kit/IconButton.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { counted } from '../../kit/words';
  import UndoButton from '../undo/UndoButton.svelte';

  let { session, verb }: { session: number; verb: 'Undo' | 'Discard' } = $props();

  undos = [];
  const last = $derived(undos.findLast((undo) => undo.session === session));
</script>

{#if last}
  {const { count, files } = $derived(last.report)}
  <section class="strip" aria-label="Last undo">
    <span class="truncate fill" role="status">
      {verb === 'Undo' ? 'Undid' : 'Discarded'} changes to
      <b><Revealed text={(count === 1 && files[0]) || counted(count, 'file')} /></b>
    </span>
    <UndoButton {session} target={{ type: 'block', block: last.block }} name="Redo" />
    <IconButton name="Dismiss" icon={X} size={12} onclick={() => (undos = [])} />
  </section>
{/if}
