<!-- @component A request from Codex. It never takes the focus: `goToRequest` brings it here. -->
<script lang="ts">
  import { MessageCircleQuestionMark, Shield } from 'lucide';
  import type { Answer } from '../../contract';
  import { attempt } from '../../core/attempt';
  import { focusComposer } from '../../core/focus';
  import { hostOf, isOffline } from '../../core/hosts/hosts.svelte';
  import type { BlockProps } from '../../core/transcript/props';
  import Heading from '../../kit/Heading.svelte';
  import Revealed from '../../kit/Revealed.svelte';
  import PatchedFiles from '../diff/PatchedFiles.svelte';
  import Answered from './Answered.svelte';
  import { forgetForm } from './answers.svelte';
  import Decisions from './Decisions.svelte';
  import { fieldsOf, shownValue } from './fields';
  import RequestForm from './RequestForm.svelte';
  import Subject from './Subject.svelte';
  import { outcomeOf, reasonOf, titleOf } from './wording';

  let { entry, content }: BlockProps<'approval'> = $props();

  /** More diffs than this would push the buttons far from the question. */
  const OPEN_DIFFS = 3;

  const { request, files, answer } = $derived(content);
  const waiting = $derived(entry.block.state === 'waiting');
  const title = $derived(titleOf(content, waiting));
  const reason = $derived(reasonOf(request));
  const fields = $derived(fieldsOf(request));
  const icon = $derived(fields.length > 0 ? MessageCircleQuestionMark : Shield);
  let sending = $state(false);

  async function onanswer(answer: Answer) {
    if (sending) return;
    sending = true;
    focusComposer();
    // It stays set after success, since the card may be updated a moment later.
    sending = await attempt('answer', { at: entry.at, answer });
  }

  $effect(() => {
    if (entry.block.state !== 'waiting') forgetForm(entry.at);
  });
</script>

{#if !waiting && fields.length === 0}
  <Answered {entry} {content} />
{:else}
  <div class={['card', { tinted: waiting }]} role="group" aria-label={title}>
    <Heading {icon}>
      <span class={waiting ? 'asking' : 'muted'}>{title}</span>
      {#snippet facts()}
        {#if !waiting}<span class="outcome">{outcomeOf(entry.block.state, answer)}</span>{/if}
      {/snippet}
    </Heading>
    {#if reason && (waiting || request.type === 'form')}
      <p class="indented verbatim"><Revealed text={reason} /></p>
    {/if}
    <Subject {request} {waiting} />
    {#if waiting}
      <PatchedFiles at={entry.at} {files} startOpen={files.length <= OPEN_DIFFS} />
    {/if}

    {#if !waiting}
      {#each request.type === 'questions' || answer?.type === 'submit' ? fields : [] as field, index (index)}
        <p class="indented">
          <span class="muted">{field.label}</span>
          {#if answer?.type === 'submit'}{shownValue(field, answer.values[field.name])}{/if}
        </p>
      {/each}
    {:else if sending && isOffline(entry.at.session)}
      <p class="indented muted" role="status">
        Your answer goes as soon as {hostOf(entry.at.session)?.name} is back.
      </p>
    {:else if fields.length > 0}
      <RequestForm at={entry.at} {fields} {onanswer} />
    {:else}
      <div class={{ divided: files.length > 0 }}><Decisions {request} {onanswer} /></div>
    {/if}
  </div>
{/if}

<style>
  .tinted {
    padding-block: var(--s1);
  }
  .asking {
    font-weight: 600;
  }
  .outcome {
    color: var(--text);
  }
  .divided {
    padding-top: var(--s3);
    border-top: 1px solid var(--border);
  }
</style>
