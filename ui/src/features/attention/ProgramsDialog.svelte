<!-- @component Names the programs that a step would end with their terminals. -->
<script lang="ts">
  import type { TerminalProgram } from '../../contract';
  import { attempt } from '../../core/attempt';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import ProgramRows from './ProgramRows.svelte';

  type Props = { doing: string; programs: TerminalProgram[]; then: () => unknown };
  let { doing, programs, then }: Props = $props();

  async function goOn() {
    const [ending, next] = [programs, then];
    closeDialog();
    await Promise.all(ending.map(({ terminal }) => attempt('close_terminal', { terminal })));
    next();
  }
</script>

<Dialog title="{doing}?" width={520}>
  <p class="muted">That ends what still runs:</p>
  <ul><ProgramRows {programs} /></ul>
  {#snippet footer()}
    <button class="button" onclick={closeDialog}>Cancel</button>
    <button class="button danger" onclick={goOn}>End and go on</button>
  {/snippet}
</Dialog>

<style>
  ul {
    padding: var(--s2) 0 0;
  }
</style>
