<!-- @component Sends a session's draft to several new sessions, each in a worktree of its own. -->
<script lang="ts">
  import { Plus, X } from 'lucide';
  import { untrack } from 'svelte';
  import type { AttemptChoices, DraftProblem, Session } from '../../contract';
  import { call } from '../../core/bridge';
  import CancelButton from '../../core/progress/CancelButton.svelte';
  import { Work } from '../../core/progress/work.svelte';
  import { Remembered } from '../../core/remembered.svelte';
  import { Resource } from '../../core/resource.svelte';
  import { choicesOf } from '../../core/sessions/attempts';
  import { untilKnown } from '../../core/sessions/sessions.svelte';
  import { reportFailure, toast } from '../../core/toasts.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import { closeDialog } from '../../kit/dialogs';
  import Icon from '../../kit/Icon.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { isComposing, matches } from '../../kit/shortcut';
  import { counted } from '../../kit/words';
  import CheckField from '../checks/CheckField.svelte';
  import { usualCheck } from '../checks/verdicts';
  import { draftOf } from '../composer/draft.svelte';
  import { unfold } from '../composer/folds';
  import { SEND, SEND_ANYWAY } from '../composer/keys';
  import { isNew, retire } from '../composer/place.svelte';
  import Problems from '../composer/Problems.svelte';
  import Thumbnails from '../images/Thumbnails.svelte';
  import ModelPickers from '../models/ModelPickers.svelte';
  import { compare } from './showing';

  const props: { session: Session } = $props();
  const session = untrack(() => props.session);
  const { id, workspace } = session;

  const [FEWEST, USUAL, MOST] = [2, 3, 8];

  const open = draftOf(id);
  const last = new Remembered<AttemptChoices[]>(`attempts-${workspace}`, []);
  const alike = Array.from({ length: USUAL }, () => choicesOf(session));
  const attempts = $state((last.value.length ? last.value : alike).map((it) => ({ ...it })));
  const offer = new Resource(() => call('worktree_offer', { workspace }));
  // A session in a worktree cannot tell what the workspace has, so the choice then has no count.
  const uncommitted = new Resource(async () =>
    session.worktree
      ? undefined
      : call('changed_files', { session: id, scope: { type: 'uncommitted' } }),
  );
  let base = $derived(offer.value?.bases.current ?? '');
  let wantsUncommitted = $state(false);
  let check = $state(session.check ?? usualCheck(workspace));
  let problems = $state.raw<DraftProblem[]>([]);
  const work = new Work({ type: 'newWorktree', workspace });

  const isAtHead = $derived([offer.value?.bases.current, 'HEAD'].includes(base.trim()));
  const isReady = $derived(!!offer.value && !open.isEmpty && !work.doing);

  async function start(anyway: boolean) {
    if (!isReady) return;
    const typed = open.text;
    const draft = { text: unfold(typed).trimEnd(), images: open.images };
    const withUncommitted = wantsUncommitted && isAtHead;
    const plan = $state.snapshot({ attempts, base, withUncommitted, check });
    last.value = plan.attempts;
    const started = call('start_attempts', { session: id, draft, plan, anyway });
    let isWatched = false;
    if (!(await work.run('Making the worktrees…', started, () => (isWatched = true)))) return;
    const outcome = await started;
    problems = outcome.problems;
    if (outcome.sessions[0] === undefined) return;
    outcome.failures.forEach(toast);
    if (open.text === typed) [open.text, open.images] = ['', []];
    if (!isWatched) return;
    closeDialog();
    const first = await untilKnown(outcome.sessions[0]);
    await compare(first);
    if (isNew(session)) await retire(session, first.id).catch(reportFailure);
  }

  function onkeydown(event: KeyboardEvent) {
    const anyway = matches(SEND_ANYWAY.shortcut, event);
    if (isComposing(event) || !(anyway || matches(SEND.shortcut, event))) return;
    event.preventDefault();
    start(anyway);
  }
</script>

<Dialog title="Send as attempts" width={560}>
  {#if offer.failure}
    <p class="failure selectable" role="alert">{offer.failure}</p>
    <p class="muted">Each attempt needs a git worktree. Your message is still in the composer.</p>
  {:else}
    <div class="form">
      <div class="task">
        {#if problems.length}<Problems {problems} onoverrule={() => start(true)} />{/if}
        <Thumbnails session={id} images={open.images} />
        <textarea
          aria-label="Task"
          placeholder="What should each of them do?"
          rows="3"
          dir="auto"
          bind:value={open.text}
          {onkeydown}
          {@attach (it) => it.focus()}></textarea>
      </div>
      <div>
        {#each attempts as attempt, index (attempt)}
          <div class="attempt" role="group" aria-label="Attempt {index + 1}">
            <span class="muted">#{index + 1}</span>
            <ModelPickers {workspace} bind:model={attempt.model} bind:effort={attempt.effort} />
            <IconButton
              name="Remove attempt {index + 1}"
              icon={X}
              size={12}
              disabled={attempts.length <= FEWEST}
              onclick={() => attempts.splice(index, 1)}
            />
          </div>
        {/each}
        <button
          class="button quiet"
          disabled={attempts.length >= MOST}
          onclick={() => attempts.push({ ...(attempts.at(-1) ?? choicesOf(session)) })}
        >
          <Icon icon={Plus} size={12} /> Add an attempt
        </button>
      </div>
      <div class="base">
        <label>
          Start from
          <input class="input mono" name="base" list="bases" spellcheck="false" bind:value={base} />
        </label>
        <datalist id="bases">
          {#each offer.value?.bases.branches ?? [] as name, index (index)}
            <option value={name}></option>
          {/each}
        </datalist>
        {#if isAtHead && uncommitted.value?.length !== 0}
          <label>
            <input type="checkbox" name="uncommitted" bind:checked={wantsUncommitted} />
            With the uncommitted work
            {#if uncommitted.value}
              <span class="muted">{counted(uncommitted.value.length, 'file')}</span>
            {/if}
          </label>
        {/if}
      </div>
      <CheckField {workspace} bind:check />
      {#if work.failure}<p class="failure selectable" role="alert">{work.failure}</p>{/if}
    </div>
  {/if}
  {#snippet footer()}
    <CancelButton {work} />
    <button class="button primary" disabled={!isReady} onclick={() => start(false)}>
      Start {attempts.length} attempts
    </button>
  {/snippet}
</Dialog>

<style>
  .form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s3);
  }
  .task {
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--page);
  }
  .task:focus-within {
    border-color: var(--accent);
  }
  textarea {
    display: block;
    width: 100%;
    padding: var(--s2) var(--s3);
    outline: none;
    font-size: var(--text-body);
    resize: none;
  }
  .attempt {
    display: grid;
    grid-template-columns: 28px minmax(0, 170px) 1fr auto;
    align-items: center;
    justify-items: start;
    padding: 2px 0 2px var(--s2);
    border-bottom: 1px solid var(--border);
    --text-small: var(--text-ui);
  }
  .attempt > :global(.button.quiet) {
    max-width: 100%;
    color: var(--text);
  }
  .attempt + button {
    margin-top: var(--s1);
  }
  .base,
  label {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }
  .base {
    flex-wrap: wrap;
    column-gap: var(--s4);
  }
</style>
