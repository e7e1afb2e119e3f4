<script lang="ts">
  import { untrack } from 'svelte';
  import type { SwitchKind } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Resource } from '../../core/resource.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import OptionList from '../../kit/OptionList.svelte';
  import { moved, type Option } from '../../kit/options';
  import { isComposing } from '../../kit/shortcut';
  import './branch.css';
  import { goOn } from './elsewhere';
  import GitOutcome from './GitOutcome.svelte';

  let { session }: { session: number } = $props();

  type Choice = Option & { kind: SwitchKind };
  const ROWS = 100;

  const cancels = untrack(() => ({ type: 'switch', session }) as const);
  const work = new Work(cancels);
  const branches = new Resource(() => call('list_branches', { session }));
  let typed = $state('');
  const name = $derived(typed.trim());
  const choices: Choice[] = $derived.by(() => {
    if (!branches.value) return [];
    const found = branches.value.filter((it) => it.name.toLowerCase().includes(name.toLowerCase()));
    const exact = found.filter((it) => it.name === name);
    const listed = [...exact, ...found.filter((it) => it.name !== name)]
      .slice(0, ROWS)
      .map((it) => ({
        text: it.name,
        kind: it.kind,
        detail: it.subject,
        tag: it.isCheckedOut ? 'Checked out' : it.kind === 'remote' ? 'Remote' : undefined,
      }));
    const create: Choice = {
      text: name,
      kind: 'new',
      label: `Create ${name}`,
      detail: 'From the current commit',
    };
    return name && exact.length === 0 ? [...listed, create] : listed;
  });

  let index = $state(0);
  /** Enter can come before the branches. */
  let entered = $state(false);

  $effect(() => {
    if (!entered || !branches.value) return;
    entered = false;
    untrack(() => choose(choices[index]));
  });

  function choose(choice?: Choice) {
    if (!choice || work.doing) return;
    const switched = call('switch_branch', { session, name: choice.text, kind: choice.kind });
    work.run('Switching…', switched, closeDialog);
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const next = moved(event.key, index, choices.length);
    if (next !== undefined) index = next;
    else if (event.key === 'Enter') entered = true;
    else return;
    event.preventDefault();
  }
</script>

<Dialog title="Switch or create a branch" width={540}>
  <div class="branch-stack">
    <input
      class="input"
      role="combobox"
      aria-label="Branch"
      aria-expanded={choices.length > 0}
      aria-controls="branches"
      aria-activedescendant={choices.length > 0 ? `branches-${index}` : undefined}
      placeholder="Find a branch, or name a new one"
      spellcheck="false"
      bind:value={typed}
      oninput={() => (index = 0)}
      {onkeydown}
      {@attach (it) => it.focus()}
    />
    <div class="list">
      <OptionList
        id="branches"
        label="Branches"
        options={choices}
        {index}
        onpick={(it) => choose(it as Choice)}
      />
    </div>
    {#if work.doing || work.failure}<GitOutcome work={cancels} failure={work.failure} />{/if}
    {#if branches.failure}<p class="failure selectable" role="alert">{branches.failure}</p>{/if}
  </div>
  {#snippet footer()}
    <CancelButton {work} />
    {#if work.failure?.startsWith('Git says:')}
      <button class="button" onclick={() => goOn('commit.open', session)}>Commit…</button>
    {/if}
    <button
      class="button primary"
      disabled={!!work.doing || !choices[index]}
      onclick={() => choose(choices[index])}
    >
      {choices[index]?.kind === 'new' ? 'Create' : 'Switch'}
    </button>
  {/snippet}
</Dialog>

<style>
  .list {
    margin: calc(-1 * var(--s2)) calc(-1 * var(--s1));
  }
</style>
