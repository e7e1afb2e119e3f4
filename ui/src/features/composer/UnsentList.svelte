<!-- @component The messages that wait for their host, or that it has turned down. -->
<script lang="ts">
  import { Clock, Pencil, TriangleAlert } from 'lucide';
  import type { Host, Unsent } from '../../contract';
  import { call } from '../../core/bridge';
  import { focusComposer } from '../../core/focus';
  import { reportFailure } from '../../core/toasts.svelte';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { counted } from '../../kit/words';
  import { draftOf } from './draft.svelte';
  import Tray from './Tray.svelte';

  let { host, session, messages }: { host: Host; session: number; messages: Unsent[] } = $props();

  const PREVIEW_LENGTH = 500;
  const waiting = $derived(messages.filter(({ failure }) => failure === null).length);

  async function takeBack(key: string) {
    const draft = draftOf(session);
    const taken = await call('take_back', { host: host.id, key }).catch(reportFailure);
    if (taken) draft.restore(taken);
    focusComposer();
  }
</script>

<Tray label="Unsent messages">
  <header>
    <small>
      {waiting ? `${counted(waiting, 'message')} waiting for ${host.name}` : 'Not sent'}
    </small>
  </header>
  <ol>
    {#each messages as { key, text, failure } (key)}
      {const preview = $derived(text.slice(0, PREVIEW_LENGTH))}
      <li>
        <Icon icon={failure ? TriangleAlert : Clock} size={12} />
        <span class="truncate selectable" dir="auto" title={preview}>{preview}</span>
        {#if failure}<i class="truncate failure" role="alert" title={failure}>{failure}</i>{/if}
        <IconButton
          name="Edit unsent message"
          icon={Pencil}
          size={12}
          title="Take it back to edit"
          onclick={() => takeBack(key)}
        />
      </li>
    {/each}
  </ol>
</Tray>

<style>
  i {
    max-width: 60%;
  }
</style>
