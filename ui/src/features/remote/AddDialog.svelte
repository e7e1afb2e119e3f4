<!-- @component Takes a URL, or else a host and then one of its folders. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import ChoiceField from './ChoiceField.svelte';
  import FolderField from './FolderField.svelte';

  const work = new Work();
  const known = new Resource(() => call('ssh_hosts', {}));
  let typed = $state('');
  let hostField = $state<{ marked: () => string | undefined }>();
  let folder = $state('~/');
  let reached = $state.raw<{ host: number; address: string }>();
  /** What was last set going. The host is let go of only after that. */
  let pending: Promise<unknown> = Promise.resolve();

  const written = $derived(typed.trim());
  const options = $derived.by(() => {
    const fits = (name: string) => name.toLowerCase().includes(written.toLowerCase());
    const fitting = (known.value ?? []).filter(fits).map((text) => ({ text }));
    // What is typed can be a host of its own, and part of another's name.
    const isOwn = written && fitting.length > 0 && !known.value?.includes(written);
    return isOwn ? [...fitting, { text: written, detail: 'as typed' }] : fitting;
  });
  const first = $derived(
    known.value?.includes(written) ? options.findIndex(({ text }) => text === written) : 0,
  );
  const note = $derived(
    known.failure ??
      (known.value?.length === 0 ? 'The hosts in your ~/.ssh/config would be listed here.' : ''),
  );

  function connect(address: string) {
    if (work.doing) return;
    typed = address;
    const step = call('reach_host', { address }).then((host) => (reached = { host, address }));
    pending = work.run(`Connecting to ${address}…`, step);
  }

  function open(url: string) {
    if (!work.doing) pending = work.run('Opening…', call('open_remote', { url }), closeDialog);
  }

  function onsubmit() {
    if (reached) {
      const path = /^[/~]/.test(folder) ? folder.replace(/^\//, '') : `~/${folder}`;
      return open(`ssh://${reached.address}/${path.split('/').map(encodeURIComponent).join('/')}`);
    }
    const address = written.replace(/^ssh:\/\//i, '');
    if (address.includes('/')) open(`ssh://${address}`);
    else connect(hostField?.marked() ?? address);
  }

  // One that has gained a workspace stays.
  const release = () => reached && attempt('release_host', { host: reached.host });
  onDestroy(() => void pending.then(release));

  function back() {
    release();
    [reached, folder, work.failure] = [undefined, '~/', undefined];
  }
</script>

<Dialog
  title={reached ? `Choose a folder on ${reached.address}` : 'Add remote workspace'}
  width={560}
>
  <form id="add-remote" style:--rows={work.failure ? 0 : undefined} {onsubmit}>
    {#if reached}
      <FolderField host={reached.host} bind:typed={folder} />
    {:else}
      <ChoiceField
        label="Host or URL"
        placeholder="user@host, or ssh://host/path/to/folder"
        bind:this={hostField}
        bind:typed
        {options}
        {note}
        {first}
        onpick={connect}
      />
    {/if}
    {#if work.failure}
      {const [sentences, ...quoted] = $derived(work.failure.split('\n'))}
      <div class="selectable" role="alert">
        <p class="failure">{sentences}</p>
        {#if quoted.length > 0}<p class="mono muted">{quoted.join('\n')}</p>{/if}
      </div>
    {/if}
  </form>
  {#snippet footer()}
    <CancelButton {work} />
    {#if reached}<button class="button" disabled={!!work.doing} onclick={back}>Back</button>{/if}
    <button
      class="button primary"
      form="add-remote"
      disabled={!!work.doing || !(written || options[0])}
    >
      {reached ? 'Open' : 'Connect'}
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    margin-top: var(--s2);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
