<!-- @component Confirms archiving or deleting, with the box that has it reach Codex's own thread. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Session } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';

  const STEPS = {
    archive: {
      title: 'Archive session',
      verb: 'Archive',
      doing: 'Archiving…',
      look: 'primary',
      inCodex: 'archive_thread',
      inLectern: 'close_session',
    },
    delete: {
      title: 'Delete from Lectern',
      verb: 'Delete',
      doing: 'Deleting…',
      look: 'danger',
      inCodex: 'delete_thread',
      inLectern: 'delete_session',
    },
  } as const;

  type Props = { session: Session; step: keyof typeof STEPS; option: string; children: Snippet };
  let { session, step, option, children }: Props = $props();

  const { title, verb, doing, look, inCodex, inLectern } = $derived(STEPS[step]);
  const work = new Work();
  let withThread = $state(false);
  // Asked only once it is ticked, since that starts Codex.
  let isWanted = $state(false);
  const offer = new Resource(async () =>
    isWanted ? call('codex_offer', { workspace: session.workspace }) : undefined,
  );
  const isTooOld = $derived(offer.value?.abilities.archive === false);

  $effect(() => {
    if (withThread) isWanted = true;
    if (isTooOld) withThread = false;
  });

  async function take() {
    const [args, last] = [{ session: session.id }, inLectern];
    if (withThread) await call(inCodex, args);
    await call(last, args);
  }
</script>

<Dialog {title}>
  <div>{@render children()}</div>
  <label>
    <input type="checkbox" name="thread" disabled={isTooOld} bind:checked={withThread} />
    <span>{option}</span>
  </label>
  {#if isTooOld}
    <p class="muted">Codex {offer.value?.version} cannot do this. It needs a newer version.</p>
  {/if}
  {#if work.failure}<p class="failure" role="alert">{work.failure}</p>{/if}
  {#snippet footer()}
    <CancelButton />
    <button
      class={['button', look]}
      disabled={!!work.doing}
      onclick={() => work.run(doing, take(), closeDialog)}
    >
      {verb}
    </button>
  {/snippet}
</Dialog>

<style>
  div {
    display: grid;
    gap: var(--s2);
  }
  div,
  .failure {
    overflow-wrap: anywhere;
  }
  label {
    display: flex;
    gap: var(--s2);
    align-items: baseline;
    margin-block: var(--s3) var(--s1);
  }
</style>
