<script lang="ts">
  import type { FormField } from './fields';

  let { field, name }: { field: FormField; name: string } = $props();

  const { kind, description, required } = $derived(field);
  const label = $derived(
    required || kind === 'boolean' ? field.label : `${field.label} (optional)`,
  );
  const textType = $derived(field.secret ? 'password' : 'text');
  let ownWords = $state('');
  let ownChosen = $state(false);
  let ownChoice = $state<HTMLInputElement>();
  let ticked = $derived(field.default);

  function tick(value: string, on: boolean) {
    ticked = on ? [...ticked, value] : ticked.filter((other) => other !== value);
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
    <input type="checkbox" {name} defaultChecked={field.default[0] === 'true'} />
    {@render caption(label, description)}
  </label>
{:else if kind === 'one' || kind === 'many'}
  <fieldset onchange={() => (ownChosen = ownChoice?.checked ?? false)}>
    <legend>{@render caption(label, description)}</legend>
    {#each field.options as option, index (index)}
      <label class="choice">
        <input
          type={kind === 'one' ? 'radio' : 'checkbox'}
          {name}
          value={option.value}
          defaultChecked={field.default.includes(option.value)}
          required={required && (kind === 'one' || ticked.length === 0)}
          onchange={(event) => tick(option.value, event.currentTarget.checked)}
        />
        {@render caption(option.label, option.description)}
      </label>
    {/each}
    {#if field.open}
      <div class="choice">
        <input type="radio" aria-label="Other" {name} value={ownWords} bind:this={ownChoice} />
        <input
          class="input"
          type={textType}
          aria-label="Your own answer"
          placeholder="Your own answer"
          required={ownChosen}
          bind:value={ownWords}
          oninput={() => ownChoice?.click()}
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
      defaultValue={field.default[0] ?? ''}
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
