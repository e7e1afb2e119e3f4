<!-- @component Adds or edits an MCP server. Pasted JSON fills it in, one server after another. -->
<script lang="ts" module>
  /** A new server outlives its form, so that no stray click or key loses it. */
  let unsaved: McpForm | undefined;
</script>

<script lang="ts">
  import { Plus, X } from 'lucide';
  import type { McpForm } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { Work } from '../../../core/progress/work.svelte';
  import Icon from '../../../kit/Icon.svelte';
  import IconButton from '../../../kit/IconButton.svelte';
  import { counted } from '../../../kit/words';
  import Form from '../parts/Form.svelte';

  type Props = { session: number; first: McpForm; onclose: () => unknown };
  let { session, first, onclose }: Props = $props();

  // svelte-ignore state_referenced_locally
  let form = $state(structuredClone((first.version === null && unsaved) || first));
  let waiting = $state.raw<McpForm[]>([]);
  const work = new Work();

  const isNew = $derived(form.version === null);
  const isJson = $derived(/^\s*(\{|```|\/\/|"[^"]*"\s*:)/.test(form.target));
  const isUrl = $derived(/^\s*https?:\/\//i.test(form.target));
  const noun = $derived(isUrl ? 'header' : 'variable');

  $effect(() => {
    if (isNew) unsaved = $state.snapshot(form);
  });

  function finish() {
    if (isNew) unsaved = undefined;
    onclose();
  }

  async function fillIn() {
    const pasted = form.target;
    const [found, ...more] = await call('read_pasted_servers', { pasted });
    if (!found || pasted !== form.target) return;
    form = { ...found, name: form.name || found.name, version: form.version };
    work.failure = undefined;
    if (isNew) waiting = [...more, ...waiting];
  }

  function next() {
    const [following, ...rest] = waiting;
    if (following) [form, waiting, work.failure] = [following, rest, undefined];
    else finish();
  }

  function submit() {
    if (isJson) work.run('Reading…', fillIn());
    else work.run('Saving…', call('save_mcp_server', { session, form }), next);
  }

  /** JSON that is still being typed is no mistake yet. */
  function oninput(event: Event) {
    if (!isJson) return;
    if ((event as InputEvent).inputType === 'insertFromPaste') submit();
    else fillIn().catch(() => undefined);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || isJson) return;
    event.preventDefault();
    submit();
  }
</script>

<Form
  title={isNew ? 'Add an MCP server' : `Edit ${form.name}`}
  submit={isNew ? 'Add' : 'Save'}
  {work}
  onsubmit={submit}
  onleave={onclose}
  oncancel={finish}
>
  <label class="field">
    Command, URL or JSON
    <textarea
      class="input mono"
      name="target"
      rows={isJson ? 8 : 3}
      spellcheck="false"
      placeholder="npx -y @scope/server, https://example.com/mcp, or the JSON in the server's README"
      bind:value={form.target}
      {oninput}
      {onkeydown}></textarea>
  </label>
  <div class="pair">
    <label class="field">
      Name
      <input
        class="input"
        name="name"
        spellcheck="false"
        disabled={!isNew}
        bind:value={form.name}
      />
    </label>
    {#if !isUrl}
      <label class="field">
        Starts in
        <input
          class="input"
          name="folder"
          spellcheck="false"
          placeholder="The session's folder"
          bind:value={form.folder}
        />
      </label>
    {/if}
  </div>
  <div class="field" role="group" aria-label={isUrl ? 'Headers' : 'Environment'}>
    {isUrl ? 'Headers' : 'Environment'}
    {#each form.variables as variable, index (variable)}
      <div class="variable">
        <input
          class="input mono"
          aria-label="Name of {noun} {index + 1}"
          placeholder={isUrl ? 'Authorization' : 'API_KEY'}
          spellcheck="false"
          bind:value={variable.name}
          {@attach (input) => void (input.value || input.focus())}
        />
        <input
          class="input mono"
          type="password"
          aria-label="Value of {noun} {index + 1}"
          placeholder={variable.value === null ? 'Saved. Type to replace it.' : 'Value'}
          autocomplete="off"
          bind:value={variable.value}
        />
        <IconButton
          name="Remove {noun} {index + 1}"
          icon={X}
          onclick={() => form.variables.splice(index, 1)}
        />
      </div>
    {/each}
    <div>
      <button
        type="button"
        class="button quiet"
        onclick={() => form.variables.push({ name: '', value: '' })}
      >
        <Icon icon={Plus} />Add {noun}
      </button>
    </div>
  </div>
  {#if !isUrl}<small class="muted">
      Codex runs this command outside its sandbox, for each session.
    </small>{/if}
  {#if waiting.length}
    <p class="buttons muted">
      The JSON has {counted(waiting.length, 'more server')}.
      <button type="button" class="button quiet" onclick={next}>Skip this one</button>
    </p>
  {/if}
</Form>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: var(--s2);
  }
  .variable {
    display: grid;
    grid-template-columns: calc((100% - var(--s2)) / 3) 1fr auto;
    gap: var(--s2);
    align-items: center;
  }
</style>
