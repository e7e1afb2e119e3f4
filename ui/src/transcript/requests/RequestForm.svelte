<script lang="ts">
  import { untrack } from 'svelte';
  import type { Answer, BlockRef } from '../../contract';
  import { valuesOf, type FormField } from './fields';
  import FieldInput from './FieldInput.svelte';
  import { filledForm } from './fillings.svelte';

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
      bind:filling={part.filling}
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
