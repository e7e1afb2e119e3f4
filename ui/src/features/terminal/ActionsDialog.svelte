<!-- @component Edits a workspace's actions and its set-up command, and offers the repository's. -->
<script lang="ts">
  import { Plus, X } from 'lucide';
  import { tick, untrack } from 'svelte';
  import type { Session, WorkspaceAction, WorkspaceLines } from '../../contract';
  import { call, messageOf } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { describe } from '../../kit/shortcut';
  import { ACTION_LIMIT, runners } from './actions';
  import Suggestions from './Suggestions.svelte';

  let { session }: { session: Session } = $props();

  const { id, workspace } = untrack(() => session);
  const suggested = new Resource(() => call('suggested_lines', { session: id }));
  let lines = $state<WorkspaceLines>();
  let failure = $state<string>();
  let form: HTMLFormElement;

  call('workspace_lines', { workspace }).then(
    (kept) => {
      lines = kept;
      if (kept.actions.length === 0) add();
    },
    (error) => (failure = messageOf(error)),
  );

  const isBlank = ({ name, line }: WorkspaceAction) => !(name + line).trim();

  async function add() {
    lines?.actions.push({ name: '', line: '' });
    await tick();
    [...form.querySelectorAll<HTMLElement>('input[name=name]')].at(-1)?.focus();
  }

  function accept({ actions }: WorkspaceLines, action: WorkspaceAction) {
    const twin = actions.findIndex(({ name }) => name === action.name);
    const place = [twin, actions.findIndex(isBlank)].find((at) => at >= 0) ?? actions.length;
    actions[place] = { ...action };
  }

  function onsubmit() {
    if (!lines) return;
    const actions = lines.actions.filter((action) => !isBlank(action));
    call('set_workspace_lines', { workspace, lines: { ...lines, actions } }).then(
      closeDialog,
      (error) => (failure = messageOf(error)),
    );
  }
</script>

<Dialog title="Actions of {sessions.workspaceWith(workspace)?.name}" width={680}>
  <form
    id="actions"
    spellcheck="false"
    bind:this={form}
    {onsubmit}
    oninput={() => (failure = undefined)}
  >
    <p class="muted">
      Each is a line for your shell, which runs in the session's folder, outside the sandbox.
      <code>$LECTERN_PORT</code> is the first of ten ports that no other worktree has.
    </p>
    {#if lines}
      {const edited = $derived(lines)}
      <div class="rows">
        {#each edited.actions as action, index (action)}
          {const shortcut = $derived(runners[index]?.shortcut)}
          <input
            class="input"
            name="name"
            aria-label="Name"
            placeholder="test"
            bind:value={action.name}
          />
          <input
            class="input mono"
            name="line"
            aria-label="Command"
            placeholder="npm run build && npm test"
            bind:value={action.line}
          />
          <span>
            {#if shortcut}<kbd>{describe(shortcut)}</kbd>{/if}
          </span>
          <IconButton
            name="Remove {action.name || 'this action'}"
            icon={X}
            onclick={() => edited.actions.splice(index, 1)}
          />
        {/each}
      </div>
      {#if edited.actions.length < ACTION_LIMIT}
        <button type="button" class="button quiet" onclick={add}>
          <Icon icon={Plus} size={12} /> Add an action
        </button>
      {/if}
      <label>
        Set-up command
        <input
          class="input mono"
          name="setup"
          placeholder="Runs in each new worktree"
          bind:value={edited.setup}
        />
      </label>
      {#if suggested.value}
        <Suggestions
          suggested={suggested.value}
          lines={edited}
          onaction={(action) => accept(edited, action)}
          onsetup={(line) => (edited.setup = line)}
        />
      {/if}
    {/if}
    {#each [suggested.failure, failure].filter(Boolean) as message, index (index)}
      <p class="failure selectable" role="alert">{message}</p>
    {/each}
  </form>
  {#snippet footer()}
    <button class="button" onclick={closeDialog}>Cancel</button>
    <button class="button primary" form="actions" disabled={!lines}>Save</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: var(--s3);
  }
  .rows {
    display: grid;
    grid-template-columns: 120px 1fr auto auto;
    gap: 6px var(--s2);
    align-items: center;
  }
  .quiet {
    justify-self: start;
    margin-top: -6px;
  }
  label {
    display: grid;
    gap: var(--s1);
  }
</style>
