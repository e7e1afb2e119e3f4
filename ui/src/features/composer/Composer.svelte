<script lang="ts">
  import { ArrowUp, ImagePlus, Paperclip, Square } from 'lucide';
  import { untrack } from 'svelte';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import { keyOf } from '../../core/actions/bindings.svelte';
  import { hintFor, isEnabled } from '../../core/actions/registry';
  import { focusComposer } from '../../core/focus';
  import { hostOf } from '../../core/hosts/hosts.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import { launched } from '../../core/updates';
  import Icon from '../../kit/Icon.svelte';
  import { Lazy } from '../../kit/lazy.svelte';
  import { hasComments } from '../changes/comments.svelte';
  import CommentTray from '../changes/CommentTray.svelte';
  import { isChecking } from '../checks/checking';
  import { stop } from '../sessions/actions';
  import { attachFiles, attachImages } from './attach';
  import { whyUnsupported } from './choices/offers.svelte';
  import { copy, paste } from './clipboard';
  import { queues } from './queues';
  import { draftOf, type OpenDraft } from './draft.svelte';
  import { unfold } from './folds';
  import { takeKey } from './keyboard';
  import { SEND, STEER } from './keys';
  import MessageField from './MessageField.svelte';
  import OptionList from '../../kit/OptionList.svelte';
  import { isNew } from './place.svelte';
  import { sendDraft, type SendOptions } from './sending';
  import { Suggester } from './suggester.svelte';

  const problems = new Lazy(() => import('./Problems.svelte'));
  const expansion = new Lazy(() => import('./Expansion.svelte'));
  const thumbnails = new Lazy(() => import('../images/Thumbnails.svelte'));
  const shellMode = new Lazy(() => import('./ShellMode.svelte'));
  const choices = new Lazy(() => import('./choices/ChoiceBar.svelte'));
  const place = new Lazy(() => import('./PlaceChoice.svelte'));
  const list = new Suggester();
  const session = $derived(sessions.active);
  const id = $derived(sessions.activeId);
  const host = $derived(hostOf(id));
  /** One whose session was deleted meanwhile shows in the host's others. */
  const unsent = $derived(
    host?.unsent.filter(
      (it) => it.session === id || (it.failure && !sessions.byId.has(it.session)),
    ),
  );
  const running = $derived(isEnabled(stop));
  const checking = $derived(!!session && isChecking(session));
  let draft = $state.raw<OpenDraft>();

  const sending = $derived(draft?.isCommand ? 'Run' : running || checking ? 'Queue' : 'Send');
  const placeholder = $derived.by(() => {
    if (!session) return 'Start a session to write to Codex';
    if (checking) return `${keyOf(SEND.id) || 'Send'} queues a message for after the check`;
    if (!running) return 'Ask Codex. Type / for commands, @ for files, $ for skills';
    const canSteer = STEER.shortcut && !whyUnsupported(session, 'steer');
    const steer = canSteer ? `, ${keyOf(STEER.id)} steers this turn` : '';
    return `${keyOf(SEND.id) || 'Send'} queues a follow-up${steer}`;
  });

  // In an effect, since state that is made in a derived value is not followed by it.
  $effect.pre(() => {
    const shown = id;
    untrack(() => {
      draft = shown === null ? undefined : draftOf(shown);
      list.close();
    });
  });

  $effect(() => {
    // A double click on a tab both switches to it and renames it.
    if (id !== null && !untrack(() => sessions.renaming)) focusComposer();
  });

  function send(manner?: SendOptions) {
    list.close();
    if (session) sendDraft(session, manner);
    focusComposer();
  }

  function interrupt() {
    stop.run({});
    focusComposer();
  }

  function removeImage(name: string) {
    if (draft) draft.images = draft.images.filter((other) => other !== name);
    focusComposer();
  }

  function suggest({ value, selectionStart }: HTMLTextAreaElement) {
    if (session && !draft?.isCommand) list.update(session, value.slice(0, selectionStart));
  }

  /** Whatever is put in front of a command's `!`, or in its place, is not the one that was typed. */
  function onbeforeinput({ currentTarget }: { currentTarget: HTMLTextAreaElement }) {
    if (draft && currentTarget.selectionStart === 0) draft.isCommand = false;
  }
</script>

{#if session}
  {#key id}
    <CommentTray session={session.id} />
  {/key}
  {#if queues.get(session.id)?.messages.length}
    {#await import('./QueueList.svelte') then { default: QueueList }}<QueueList {session} />{/await}
  {/if}
  {#if unsent?.length}
    {#await import('./UnsentList.svelte') then { default: UnsentList }}
      {#if host && session}<UnsentList {host} session={session.id} messages={unsent ?? []} />{/if}
    {/await}
  {/if}
{/if}

<div class={['composer', { off: !session, command: draft?.isCommand }]}>
  {#if list.isOpen}
    <div class="floating suggestions">
      <OptionList
        id="suggestions"
        label="Suggestions"
        options={list.options}
        index={list.index}
        note={list.note}
        onpick={(option) => list.accept(option)}
      />
    </div>
  {/if}
  {#if session && isNew(session)}
    {const PlaceChoice = $derived(place.current?.default)}
    <PlaceChoice {session} />
  {/if}
  {#if draft}
    {#if draft.problems.length}
      {const Problems = $derived(problems.current?.default)}
      <Problems problems={draft.problems} onoverrule={() => send({ anyway: true })} />
    {:else if /^\s*\/prompts:\S+\s/.test(draft.text)}
      {const Expansion = $derived(expansion.current?.default)}
      <Expansion session={draft.session} text={unfold(draft.text)} />
    {/if}
    {#if draft.images.length}
      {const Thumbnails = $derived(thumbnails.current?.default)}
      <Thumbnails session={draft.session} images={draft.images} onremove={removeImage} />
    {/if}
  {/if}
  <MessageField
    bind:value={() => draft?.text ?? '', (typed) => draft && (draft.text = typed)}
    marked={draft?.problems.map(({ text }) => text) ?? []}
    disabled={!session}
    {placeholder}
    aria-autocomplete="list"
    aria-controls={list.choice && 'suggestions'}
    aria-activedescendant={list.choice && `suggestions-${list.index}`}
    {onbeforeinput}
    oninput={(event) => suggest(event.currentTarget)}
    onkeydown={(event) => session && takeKey(event, session, list) && event.preventDefault()}
    onpaste={(event) => session && paste(session.id, event)}
    oncopy={copy}
    oncut={copy}
    onpointerdown={() => list.close()}
    onblur={() => list.close()}
  />
  <div class="tools">
    {#if draft?.isCommand}
      {const ShellMode = $derived(shellMode.current?.default)}
      <ShellMode />
    {:else if session}
      {#await launched then}
        {const ChoiceBar = $derived(choices.current?.default)}
        {#if ChoiceBar}
          <ActionButton action={attachFiles} icon={Paperclip} />
          <ActionButton action={attachImages} icon={ImagePlus} />
          <ChoiceBar {session} />
        {/if}
      {/await}
    {/if}
    {#if running}
      <button class="button" aria-label="Stop" title={hintFor(stop)} onclick={interrupt}>
        <Icon icon={Square} size={11} /> Stop
      </button>
    {/if}
    <button
      class="icon-button primary"
      aria-label="Send"
      title={hintFor({ title: sending, shortcut: SEND.shortcut })}
      disabled={(draft?.isEmpty ?? true) && !hasComments(id)}
      onclick={() => send()}
    >
      <Icon icon={ArrowUp} size={15} />
    </button>
  </div>
</div>

<style>
  .composer {
    container-type: inline-size;
    position: relative;
    border: 1px solid var(--border-strong);
    border-radius: 10px;
    background: var(--raised);
  }
  .composer:focus-within {
    border-color: var(--accent);
  }
  .composer.command {
    border-color: var(--purple);
    background: color-mix(in srgb, var(--purple) 4%, var(--raised));
  }
  .command :global(.field) {
    font-family: var(--mono);
    font-variant-ligatures: none;
  }
  .composer.off {
    border-color: var(--border);
    background: var(--inset);
  }
  .suggestions {
    position: absolute;
    inset: auto -1px calc(100% + 6px);
    z-index: 20;
  }
  .tools {
    display: flex;
    gap: 2px;
    align-items: center;
    justify-content: end;
    padding: 0 var(--s2) var(--s2);
  }
  .icon-button {
    width: var(--control);
    height: var(--control);
    margin-left: var(--s1);
  }
  .icon-button:disabled {
    background: var(--selected);
    color: var(--muted);
    opacity: 1;
  }
</style>
