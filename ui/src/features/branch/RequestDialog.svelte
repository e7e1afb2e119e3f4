<!-- @component The pull request of a session's branch, or the way to make one. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { checkoutOf } from '../../core/sessions/checkouts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import './branch.css';
  import { goOn } from './elsewhere';
  import NewRequest from './NewRequest.svelte';
  import OpenRequest from './OpenRequest.svelte';
  import { watchOf } from './watch.svelte';

  let { session }: { session: Session } = $props();

  const [id, watch] = untrack(() => [session.id, watchOf(session)]);
  const view = $derived(watch.view);
  const status = $derived(checkoutOf(session));
  const plan = new Resource(
    () => call('plan_push', { session: id, to: null }),
    () => status,
  );
  const isPushed = $derived(!!plan.value?.remoteCommit && plan.value.outgoing.count === 0);
  let isAsking = $state(true);
  /** The request that has ended, once the user wants another. */
  let passedOver = $state<number>();
  const request = $derived(watch.request?.number === passedOver ? null : watch.request);

  // Only the first of the dialogs below would give the focus back.
  const opener = document.activeElement;
  onDestroy(() => opener instanceof HTMLElement && opener.focus());

  async function ask() {
    isAsking = true;
    await watch.refresh(id);
    isAsking = false;
  }
  ask();

  async function openPage(url: string) {
    if (await attempt('open_url', { url })) closeDialog();
  }
</script>

{#if request}
  <OpenRequest {session} {request} {watch} onnew={() => (passedOver = request.number)} />
{:else if view?.type === 'known' && plan.value && !isAsking && !watch.failure}
  <NewRequest {session} bases={view.bases} plan={plan.value} {watch} />
{:else}
  <Dialog title="Pull request" width={600}>
    <div class="branch-stack">
      {#if isAsking}
        <p class="muted" role="status">Looking for this branch's pull request…</p>
      {:else if watch.failure ?? plan.failure}
        <p class="failure selectable" role="alert">{watch.failure ?? plan.failure}</p>
      {:else if view?.type === 'page'}
        <p>
          {isPushed
            ? 'The request is made on this page.'
            : 'Push the branch, and then make the request on this page.'}
        </p>
        <code class="selectable">{view.url}</code>
        <p class="muted">{view.reason}</p>
      {/if}
    </div>
    {#snippet footer()}
      <button class="button" onclick={closeDialog}>Cancel</button>
      {#if watch.failure}
        <button class="button primary" disabled={isAsking} onclick={ask}>Try again</button>
      {:else if view?.type === 'page' && !isAsking}
        {const url = $derived(view.url)}
        <button class={['button', { primary: isPushed }]} onclick={() => openPage(url)}>
          Open in the browser
        </button>
        {#if !isPushed}<button class="button primary" onclick={() => goOn('git.push', id)}>
            Push…
          </button>{/if}
      {/if}
    {/snippet}
  </Dialog>
{/if}
