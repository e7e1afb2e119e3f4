<!-- @component A tab for each terminal, and a button for each action that has yet to run. -->
<script lang="ts">
  import { ChevronDown, Play, Plus, Trash2 } from 'lucide';
  import type { Terminal } from '../../contract';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { hintFor } from '../../core/actions/registry';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { moveAmongTabs } from '../../kit/tabs';
  import * as act from './actions';
  import { panel } from './panel.svelte';
  import RunMark from './RunMark.svelte';

  let { current }: { current: Terminal } = $props();

  const session = $derived(current.session);
  const kept = $derived(sessions.workspace?.actions ?? []);
  const shells = $derived(panel.own.filter((it) => it.line === null));
  const hasRun = (name: string) => panel.own.some((it) => it.line !== null && it.name === name);
  const suggested = new Resource(() => call('suggested_lines', { session }));
  // A workspace that has actions has had its look at them.
  const offered = $derived(kept.length ? 0 : suggested.value?.actions.length);
</script>

<div class="bar">
  <div role="tablist" aria-label="Terminals">
    {#each panel.own as terminal (terminal.id)}
      {const number = $derived(shells.indexOf(terminal) + 1)}
      <button
        class="tab"
        role="tab"
        aria-selected={terminal.id === current.id}
        tabindex={terminal.id === current.id ? 0 : -1}
        onclick={() => panel.enter(session, terminal.id)}
        onkeydown={moveAmongTabs}
      >
        {#if terminal.line !== null}<RunMark state={terminal.state} />{/if}
        <span class="truncate">{terminal.name}{number > 1 ? ` ${number}` : ''}</span>
      </button>
    {/each}
  </div>
  <ActionButton action={act.newTerminal} icon={Plus} />
  <div class="offers">
    {#if panel.selection}
      <ActionButton action={act.sendSelection} />
    {:else}
      {#each act.runners as runner, index (index)}
        {const name = $derived(kept[index]?.name)}
        {#if name && !hasRun(name)}
          <button
            class="button quiet"
            aria-label={runner.title}
            title={hintFor(runner)}
            onclick={() => runner.run({})}
          >
            <Icon icon={Play} size={11} />{name}
          </button>
        {/if}
      {/each}
    {/if}
  </div>
  <button class="button quiet" onclick={() => act.editActions.run({})}>
    {offered ? `Actions (${offered} suggested)…` : 'Actions…'}
  </button>
  <ActionButton action={act.closeTerminal} icon={Trash2} />
  <ActionButton action={act.hideTerminal} icon={ChevronDown} />
</div>

<style>
  .bar {
    font-size: var(--text-small);
    --bar: 32px;
    --control: 24px;
    --text-ui: var(--text-small);
  }
  [role='tablist'] {
    display: flex;
    gap: 2px;
    min-width: 0;
  }
  .tab {
    min-width: 0;
  }
  /* Those that do not fit wrap out of sight. The palette has them all. */
  .offers {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    justify-content: end;
    min-width: 0;
    height: var(--control);
    overflow: hidden;
  }
  .offers::before {
    content: '';
    height: 100%;
  }
  .button {
    outline-offset: -2px;
  }
</style>
