<!-- @component The comments on diffs, above the composer until a message takes them along. -->
<script lang="ts">
  import { MessageSquare, X } from 'lucide';
  import { call } from '../../core/bridge';
  import { destinationFor } from '../../core/sessions/destination';
  import { reportFailure } from '../../core/toasts.svelte';
  import { shown } from '../../core/transcript/transcript.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { counted } from '../../kit/words';
  import { showChanges } from './actions';
  import { comments, describeLines, loadComments, receive, removeComment } from './comments.svelte';
  import { changesView } from './view.svelte';

  let { session }: { session: number } = $props();

  const waiting = $derived(comments.get(session) ?? []);
  let sending = $state(false);

  $effect(() => void loadComments(session));

  async function send() {
    sending = true;
    shown.transcript?.goToEnd();
    const to = await destinationFor(session, waiting[0]?.text ?? '').catch(reportFailure);
    if (typeof to === 'number') await receive(to, call('send_line_comments', { session: to }));
    sending = false;
  }
</script>

{#if waiting.length}
  <section aria-label="Comments">
    <div class="line">
      <Icon icon={MessageSquare} size={12} />
      <small class="grows truncate">
        {counted(waiting.length, 'comment')} will go with your next message
      </small>
      <button class="button quiet" disabled={sending} onclick={send}>Send comments</button>
    </div>
    <div class="all">
      {#each waiting as { id, lines, text } (id)}
        <div class="line" title={text}>
          <button class="mono truncate" onclick={() => showChanges(changesView.scope, lines.path)}>
            {describeLines(lines)}
          </button>
          <span class="grows truncate selectable">{text}</span>
          <IconButton
            name="Remove comment"
            icon={X}
            size={12}
            onclick={() => removeComment(session, id)}
          />
        </div>
      {/each}
    </div>
  </section>
{/if}

<style>
  section {
    margin-bottom: var(--s2);
    padding: 6px 6px 6px var(--s3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--inset);
    color: var(--muted);
  }
  .line {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
  .all {
    max-height: 132px;
    overflow: auto;
  }
  .grows {
    flex: 1;
  }
  .mono {
    max-width: 50%;
    color: var(--accent);
  }
  span {
    color: var(--text);
  }
</style>
