<script lang="ts">
  import type { Answer } from '../../contract';
  import { valuesOf, type FormField } from './fields';
  import FieldInput from './FieldInput.svelte';

  let { fields, onanswer }: { fields: FormField[]; onanswer: (answer: Answer) => void } = $props();

  function onsubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    const data = new FormData(event.currentTarget);
    const values = valuesOf(fields, (index) => data.getAll(`${index}`).map(String));
    onanswer({ type: 'submit', values });
  }
</script>

<form class="indented" autocomplete="off" {onsubmit}>
  {#each fields as field, index (index)}<FieldInput {field} name={String(index)} />{/each}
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
