<!-- @component Sets, changes or removes a session's check. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Check, Session } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { call, messageOf } from '../../core/bridge';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { shown } from '../../core/transcript/transcript.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import CheckField from './CheckField.svelte';
  import { isChecking } from './checking';
  import { usualCheck } from './verdicts';

  let { session }: { session: Session } = $props();

  const { id, workspace, check: before } = untrack(() => session);
  const BLANK: Check = { command: { type: 'line', line: '' }, repairs: 0, unsandboxed: false };
  let check = $state.raw<Check | null>(before ?? usualCheck(workspace) ?? BLANK);
  let failure = $state<string>();
  let form: HTMLFormElement;

  const current = $derived(sessions.byId.get(id));
  // Changes that are there already would otherwise wait for the next turn.
  const runs = $derived(
    !!check && !!current?.changed?.files && current.turnStartedAt === null && !isChecking(current),
  );

  onMount(() =>
    (form.querySelector<HTMLElement>('[name=checkLine]') ?? form.querySelector('select'))?.focus(),
  );

  async function onsubmit(event: Event) {
    event.preventDefault();
    const runsNow = runs;
    try {
      await call('set_check', { session: id, check });
    } catch (error) {
      failure = messageOf(error);
      return;
    }
    closeDialog();
    if (runsNow && (await attempt('run_check', { session: id }))) shown.transcript?.goToEnd();
  }
</script>

<Dialog title="Check" width={520}>
  <form id="check" bind:this={form} {onsubmit} oninput={() => (failure = undefined)}>
    <p class="muted">It runs in the session's folder after each turn that changes files.</p>
    <CheckField {workspace} bind:check />
    {#if failure}<p class="failure selectable" role="alert">{failure}</p>{/if}
  </form>
  {#snippet footer()}
    <button class="button" onclick={closeDialog}>Cancel</button>
    <button class="button primary" form="check">{runs ? 'Save and run' : 'Save'}</button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: var(--s3);
  }
</style>
