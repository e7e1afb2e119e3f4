<!-- @component Exactly what a request is about, whole and with nothing hidden. -->
<script lang="ts">
  import type { Request } from '../../contract';
  import { openLink } from '../../core/hosts/links';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import { scrollable } from '../../kit/scrollable';

  let { request, waiting }: { request: Request; waiting: boolean } = $props();
</script>

{#snippet exact(text: string)}
  <pre class={['verbatim code', { waiting }]} {@attach scrollable}><Revealed {text} /></pre>
{/snippet}

{#if request.type === 'command'}
  <div class="indented">
    {@render exact(request.line ?? request.host ?? 'Codex did not say which command.')}
    {#if waiting && request.cwd}<small class="muted">In <Revealed text={request.cwd} /></small>{/if}
  </div>
{:else if request.type === 'permissions'}
  <div class="indented">{@render exact(request.grants.join('\n'))}</div>
{:else if request.type === 'form'}
  {const { detail, url } = $derived(request)}
  {#if detail}<div class="indented">{@render exact(detail)}</div>{/if}
  {#if url}
    <div class="indented">
      {@render exact(url)}
      {#if waiting}
        <button class="button" onclick={() => openLink(url, sessions.activeId)}>
          Open in browser
        </button>
      {/if}
    </div>
  {/if}
{/if}

<style>
  div {
    display: grid;
    gap: var(--s1);
  }
  pre {
    max-height: 100px;
    overflow: hidden auto;
    /* Right-to-left letters must not move the words around them. */
    unicode-bidi: bidi-override;
  }
  .waiting {
    max-height: none;
    padding: var(--s2) 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--page);
  }
  button {
    justify-self: start;
  }
</style>
