<!-- @component Asks Codex what its rules say of a command, which is not run. -->
<script lang="ts">
  import type { RuleCheck } from '../../../contract';
  import { call } from '../../../core/bridge';
  import { Resource } from '../../../core/resource.svelte';
  import Entry from '../parts/Entry.svelte';
  import Group from '../parts/Group.svelte';
  import Tag from '../parts/Tag.svelte';
  import { DECISIONS } from './states';

  /** The answer is asked for again whenever `version` changes. */
  let { session, version }: { session: number; version: number } = $props();

  let typed = $state('');
  let tried = $state.raw<{ line: string }>();
  const checks = new Resource(
    async () => (tried ? call('check_rules', { session, ...tried }) : []),
    () => version,
  );

  function onsubmit(event: Event) {
    event.preventDefault();
    tried = { line: typed };
  }

  function reason({ matched, justification }: RuleCheck): string {
    if (!matched) return "The session's access decides whether it asks.";
    return `By the rule for ${matched}${justification ? `: ${justification}` : ''}`;
  }
</script>

<form class="buttons" {onsubmit}>
  <input
    class="input mono"
    aria-label="Command to try"
    placeholder="Try a command against the rules. It is not run."
    spellcheck="false"
    bind:value={typed}
    oninput={() => (tried = undefined)}
  />
  <button class="button" disabled={!typed.trim()}>Check</button>
</form>
{#if checks.failure}
  <p class="failure verbatim selectable" role="alert">{checks.failure}</p>
{:else if checks.value?.length}
  <div role="status" aria-label="What the rules say">
    <Group>
      {#each checks.value as check (check)}
        <Entry name={check.command} isCode summary={reason(check)}>
          {#snippet end()}
            <Tag {...check.decision ? DECISIONS[check.decision] : { text: 'No rule' }} />
          {/snippet}
        </Entry>
      {/each}
    </Group>
  </div>
{/if}

<style>
  input {
    flex: 1;
  }
  div {
    border-radius: var(--radius);
    background: var(--inset);
  }
</style>
