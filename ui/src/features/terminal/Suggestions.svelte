<!-- @component The repository's lines that the workspace does not have, each shown whole. -->
<script lang="ts">
  import type { WorkspaceAction, WorkspaceLines } from '../../contract';
  import Revealed from '../../kit/Revealed.svelte';

  interface Props {
    suggested: WorkspaceLines;
    lines: WorkspaceLines;
    onaction: (action: WorkspaceAction) => void;
    onsetup: (line: string) => void;
  }

  let { suggested, lines, onaction, onsetup }: Props = $props();

  const lineOf = (name: string) => lines.actions.find((it) => it.name === name)?.line;
  const actions = $derived(suggested.actions.filter(({ name, line }) => lineOf(name) !== line));
  const setup = $derived(suggested.setup !== lines.setup && suggested.setup);
</script>

{#snippet row(name: string, line: string, replaces: boolean, accept: () => void)}
  <li>
    <span class="truncate"><Revealed text={name} /></span>
    <code class="verbatim selectable"><Revealed text={line} /></code>
    <small class="muted">{replaces ? 'Replaces yours' : ''}</small>
    <button type="button" class="button" aria-label="Accept {name}" onclick={accept}>Accept</button>
  </li>
{/snippet}

{#if actions.length || setup}
  <section aria-label="Suggested by the repository">
    <h3>Suggested by the repository</h3>
    <small class="muted">
      From <code>.lectern/actions.toml</code>. None of them runs until you accept it and save.
    </small>
    <ul>
      {#each actions as action (action.name)}
        {@render row(action.name, action.line, !!lineOf(action.name), () => onaction(action))}
      {/each}
      {#if setup}
        {@render row('Set-up', setup, !!lines.setup, () => onsetup(suggested.setup))}
      {/if}
    </ul>
  </section>
{/if}

<style>
  section {
    margin-top: var(--s1);
    padding: 10px var(--s3) var(--s3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--inset);
    --control: 24px;
  }
  h3 {
    font-size: inherit;
  }
  ul {
    padding: 0;
  }
  li {
    display: grid;
    grid-template-columns: 107px 1fr auto auto;
    gap: var(--s2);
    align-items: baseline;
    margin-top: var(--s2);
  }
</style>
