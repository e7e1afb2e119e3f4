<!-- @component The part of a form that chooses a check: an action or a line, repairs and sandbox. -->
<script lang="ts">
  import type { Check, CheckCommand } from '../../contract';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { counted } from '../../kit/words';

  let { workspace, check = $bindable() }: { workspace: number; check: Check | null } = $props();

  const ROUNDS = [1, 2, 3, 5, 10];
  const actions = $derived(sessions.workspaceWith(workspace)?.actions ?? []);
  const command = $derived(check?.command);
  const chosen = $derived(command?.type === 'action' ? `action:${command.name}` : command?.type);
  const action = $derived(actions.find(({ name }) => `action:${name}` === chosen));
  const rounds = $derived(
    [...ROUNDS, check?.repairs ?? 0]
      .filter((count, index, all) => count > 0 && all.indexOf(count) === index)
      .sort((a, b) => a - b),
  );

  function choose(value: string) {
    const next: CheckCommand =
      value === 'line'
        ? { type: 'line', line: action?.line ?? '' }
        : { type: 'action', name: value.slice('action:'.length) };
    check = value ? { repairs: 0, unsandboxed: false, ...check, command: next } : null;
  }

  function edit(change: Partial<Check>) {
    if (check) check = { ...check, ...change };
  }
</script>

<div class="field">
  <label>
    Check
    <select
      class="input"
      name="check"
      value={chosen ?? ''}
      onchange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">None</option>
      {#each actions as { name } (name)}<option value="action:{name}">{name}</option>{/each}
      {#if command?.type === 'action' && !action}
        <option value={chosen}>{command.name} (no longer an action)</option>
      {/if}
      <option value="line">A command</option>
    </select>
  </label>
  {#if check}
    <label>
      If it fails
      <select
        class="input"
        name="repairs"
        value={check.repairs}
        onchange={(event) => edit({ repairs: Number(event.currentTarget.value) })}
      >
        <option value={0}>Only tell me</option>
        {#each rounds as count (count)}
          <option value={count}>Have Codex fix it, in up to {counted(count, 'round')}</option>
        {/each}
      </select>
    </label>
    {#if check.command.type === 'line'}
      <input
        class="input mono wide"
        name="checkLine"
        aria-label="The check's command"
        placeholder="npm test"
        spellcheck="false"
        required
        value={check.command.line}
        oninput={(event) => edit({ command: { type: 'line', line: event.currentTarget.value } })}
      />
    {:else if action}
      <code class="wide truncate muted" title={action.line}>{action.line}</code>
    {/if}
    <label class="wide option">
      <input
        type="checkbox"
        name="unsandboxed"
        checked={check.unsandboxed}
        onchange={(event) => edit({ unsandboxed: event.currentTarget.checked })}
      />
      Run it outside the session's sandbox
    </label>
    {#if check.unsandboxed}
      <small class="wide failure">
        Code that Codex wrote will run unasked, with the network and all your files.
      </small>
    {/if}
  {/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: var(--s2) var(--s3);
  }
  label {
    display: grid;
    gap: var(--s1);
  }
  .wide {
    grid-column: 1 / -1;
  }
  .option {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
</style>
