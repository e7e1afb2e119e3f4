<!-- @component The line above a hunk that names the turns which wrote it, and leads to each. -->
<script lang="ts">
  import { CornerDownRight } from 'lucide';
  import type { LineOrigin } from '../../contract';
  import Icon from '../../kit/Icon.svelte';
  import { goToTurn } from './origins.svelte';
  import type { Review } from './review.svelte';

  type Props = { review: Review; origins?: (LineOrigin | null)[] | string };

  let { review, origins }: Props = $props();

  /** Only a commit can be older than the session's first turn. */
  const outside = $derived(review.verb === 'Undo' ? 'Between turns' : 'Before or between turns');
</script>

<p>
  {#if typeof origins === 'string'}
    <span class="truncate" title={origins}>Its turn is not known. {origins}</span>
  {:else}
    {#each origins ?? [] as origin, index (index)}
      {#if origin}
        <button
          tabindex="-1"
          title="Go to this turn (t)"
          onclick={() => goToTurn(review.session, origin)}
        >
          <Icon icon={CornerDownRight} size={11} />
          <span class="truncate">
            {origin.block === null ? 'The running turn' : review.titleOf(origin.block)}
            {#if origin.authorship === 'maybeAnotherSession'}or another session{/if}
          </span>
        </button>
      {:else}
        <span class="truncate">{outside}</span>
      {/if}
    {/each}
  {/if}
</p>

<style>
  button {
    display: flex;
    gap: var(--s1);
    align-items: center;
    min-width: 0;
    cursor: pointer;
  }
  button:hover {
    color: var(--accent);
  }
  p {
    display: flex;
    gap: var(--s3);
    align-items: center;
    min-width: 0;
  }
</style>
