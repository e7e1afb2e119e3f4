<!-- @component What a draft that runs a prompt would send. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';

  let { session, text }: { session: number; text: string } = $props();

  const SHOWN_LENGTH = 20_000;
  const composed = new Resource(() => call('preview_draft', { session, text }));
  const sent = $derived(composed.value?.text ?? '');
  const obstacle = $derived(composed.failure ?? composed.value?.problems[0]?.message);
</script>

<section aria-label="What will be sent">
  <small class="muted">{obstacle ?? 'Codex will get'}</small>
  {#if !obstacle}
    <p class="verbatim selectable">
      {sent.slice(0, SHOWN_LENGTH)}{sent.length > SHOWN_LENGTH ? '…' : ''}
    </p>
  {/if}
</section>

<style>
  section {
    max-height: 24vh;
    padding: var(--s2) var(--s3);
    overflow: auto;
    border-bottom: 1px solid var(--border);
    font-size: var(--text-small);
  }
</style>
