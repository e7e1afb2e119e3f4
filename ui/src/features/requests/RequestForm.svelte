<script lang="ts">
  import { untrack } from 'svelte';
  import type { Answer, BlockRef } from '../../contract';
  import { filledForm } from './answers.svelte';
  import FieldInput from './FieldInput.svelte';
  import { valuesOf, type FormField } from './fields';

  interface Props {
    at: BlockRef;
    fields: FormField[];
    onanswer: (answer: Answer) => void;
  }

  let { at, fields, onanswer }: Props = $props();

  const form = $state(untrack(() => filledForm(at, fields)));

  function onsubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    const data = new FormData(event.currentTarget);
    const values = valuesOf(fields, (index) => data.getAll(`${index}`).map(String));
    onanswer({ type: 'submit', values });
  }
</script>

<form class="indented" autocomplete="off" {onsubmit}>
  {#each form as part, index (index)}<FieldInput
      field={part.field}
      bind:answer={part.answer}
      name={String(index)}
    />{/each}
  <div class="buttons">
    <button class="button primary">Submit</button>
    <button class="button" type="button" onclick={() => onanswer({ type: 'decline' })}>
      Decline
    </button>
  </div>
</form>

<style>
  form {
    display: grid;
    gap: var(--s3);
  }
</style>
