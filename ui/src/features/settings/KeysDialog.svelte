<!-- @component Rebinds any shortcut. Each change is saved as it is made. -->
<script lang="ts">
  import type { Binding } from '../../core/actions/bindings.svelte';
  import { bindingsBySubject } from '../../core/actions/subjects';
  import Dialog from '../../kit/Dialog.svelte';
  import { describe } from '../../kit/shortcut';
  import KeyRow from './KeyRow.svelte';
  import { settings } from './settings.svelte';

  let filter = $state('');
  /** The id of the binding that waits for a key. */
  let recording = $state<string>();

  const written = $derived(settings.values?.keys ?? {});
  const problems = $derived([settings.refusal ?? [], settings.keyMistakes].flat());
  const isWanted = ({ id, title, shortcut }: Binding) =>
    `${title} ${id} ${describe(shortcut ?? '')}`
      .toLowerCase()
      .includes(filter.trim().toLowerCase());
  const groups = $derived(
    bindingsBySubject()
      .map(([subject, bindings]) => ({ subject, bindings: bindings.filter(isWanted) }))
      .filter(({ bindings }) => bindings.length > 0),
  );

  settings.refusal = undefined;

  /** Gives a binding a key, which `losers` give up. */
  function bind({ id }: Binding, shortcut: string, losers: Binding[]) {
    const lost = Object.fromEntries(losers.map((loser) => [loser.id, '']));
    settings.setKeys({ ...lost, [id]: shortcut });
  }
</script>

<Dialog title="Change shortcuts" width={600}>
  <div class="top">
    <input
      class="input"
      aria-label="Filter shortcuts"
      placeholder="Filter by action or key"
      spellcheck="false"
      bind:value={filter}
      {@attach (input) => void queueMicrotask(() => input.focus())}
    />
    {#each problems as problem (problem)}
      <p class="failure selectable" role="alert">{problem}</p>
    {/each}
  </div>
  {#each groups as { subject, bindings } (subject)}
    <h3>{subject}</h3>
    <ul aria-label={subject}>
      {#each bindings as binding (binding.id)}
        <KeyRow
          {binding}
          bind:isRecording={
            () => recording === binding.id, (on) => (recording = on ? binding.id : undefined)
          }
          onbind={(shortcut, losers) => bind(binding, shortcut, losers)}
        />
      {/each}
    </ul>
  {:else}
    <p class="muted">No action or key matches.</p>
  {/each}
  {#snippet footer()}
    <small class="muted">Choose a key to change it. Backspace then removes it.</small>
    <button
      class="button"
      disabled={Object.keys(written).length === 0}
      onclick={() => settings.set('keys', {})}
    >
      Reset all
    </button>
  {/snippet}
</Dialog>

<style>
  .top {
    display: grid;
    position: sticky;
    z-index: 1;
    top: calc(-1 * var(--s1));
    gap: var(--s2);
    padding-block: var(--s1) var(--s2);
    background: var(--raised);
  }
  h3 {
    margin-top: var(--s2);
    padding-bottom: var(--s1);
    border-bottom: 1px solid var(--border);
    color: var(--muted);
    font-size: var(--text-small);
  }
  ul {
    padding: var(--s1) 0;
  }
  small {
    flex: 1;
  }
</style>
