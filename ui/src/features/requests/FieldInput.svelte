<script lang="ts">
  import type { FieldAnswer } from './answers.svelte';
  import type { FormField } from './fields';

  let {
    field,
    name,
    answer = $bindable(),
  }: { field: FormField; name: string; answer: FieldAnswer } = $props();

  const { kind, description, required } = $derived(field);
  const label = $derived(
    required || kind === 'boolean' ? field.label : `${field.label} (optional)`,
  );
  const textType = $derived(field.secret ? 'password' : 'text');

  function tick(value: string, on: boolean) {
    const others = kind === 'many' ? answer.values.filter((other) => other !== value) : [];
    answer.values = on ? [...others, value] : others;
    answer.ownChosen = false;
  }

  function chooseOwn() {
    answer.values = [];
    answer.ownChosen = true;
  }
</script>

{#snippet caption(text: string, note: string | null)}
  <span>
    {text}
    {#if note}<small class="muted">{note}</small>{/if}
  </span>
{/snippet}

{#if kind === 'boolean'}
  <label class="choice">
    <input
      type="checkbox"
      {name}
      checked={answer.values[0] === 'true'}
      onchange={(event) => tick('true', event.currentTarget.checked)}
    />
    {@render caption(label, description)}
  </label>
{:else if kind === 'one' || kind === 'many'}
  <fieldset>
    <legend>{@render caption(label, description)}</legend>
    {#each field.options as option, index (index)}
      <label class="choice">
        <input
          type={kind === 'one' ? 'radio' : 'checkbox'}
          {name}
          value={option.value}
          checked={answer.values.includes(option.value)}
          required={required && (kind === 'one' || answer.values.length === 0)}
          onchange={(event) => tick(option.value, event.currentTarget.checked)}
        />
        {@render caption(option.label, option.description)}
      </label>
    {/each}
    {#if field.open}
      <div class="choice">
        <input
          type="radio"
          aria-label="Other"
          {name}
          value={answer.ownWords}
          checked={answer.ownChosen}
          onchange={chooseOwn}
        />
        <input
          class="input"
          type={textType}
          aria-label="Your own answer"
          placeholder="Your own answer"
          required={answer.ownChosen}
          bind:value={answer.ownWords}
          oninput={chooseOwn}
        />
      </div>
    {/if}
  </fieldset>
{:else}
  <label class="typed">
    {@render caption(label, description)}
    <input
      class="input"
      type={kind === 'text' ? textType : 'number'}
      step={kind === 'number' ? 'any' : undefined}
      {name}
      {required}
      value={answer.values[0] ?? ''}
      oninput={(event) => (answer.values = [event.currentTarget.value])}
    />
  </label>
{/if}

<style>
  fieldset,
  .typed {
    display: grid;
    gap: var(--s1);
    min-width: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 var(--s1);
  }
  .choice {
    display: flex;
    gap: var(--s2);
    align-items: center;
  }

  .input {
    width: 100%;
    max-width: 420px;
  }
  small {
    margin-left: var(--s1);
  }
</style>
