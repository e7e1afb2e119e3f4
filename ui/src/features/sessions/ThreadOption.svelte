<!-- @component The box that has archiving or deleting reach Codex's own thread. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Session } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';

  type Props = { session: Session; checked: boolean; children: Snippet };
  let { session, checked = $bindable(), children }: Props = $props();

  // Asked only once it is ticked, since that starts Codex.
  let isWanted = $state(false);
  const offer = new Resource(async () =>
    isWanted ? call('codex_offer', { workspace: session.workspace }) : undefined,
  );
  const isTooOld = $derived(offer.value?.abilities.archive === false);

  $effect(() => {
    if (checked) isWanted = true;
    if (isTooOld) checked = false;
  });
</script>

<label>
  <input type="checkbox" name="thread" disabled={isTooOld} bind:checked />
  <span>{@render children()}</span>
</label>
{#if isTooOld}
  <p class="muted">Codex {offer.value?.version} cannot do this. It needs a newer version.</p>
{/if}

<style>
  label {
    display: flex;
    gap: var(--s2);
    align-items: baseline;
    margin-block: var(--s3) var(--s1);
  }
</style>
