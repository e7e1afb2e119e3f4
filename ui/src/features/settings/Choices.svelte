<!-- @component A choice of one among a few. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: { value: Value; title: string; note?: string }[];
    value: Value;
    /** Without it, they lie in one row. */
    columns?: number;
    onchoose: (value: Value) => void;
  }

  let { label, options, value, columns, onchoose }: Props = $props();
</script>

<div role="radiogroup" aria-label={label} style:--columns={columns ?? options.length}>
  {#each options as option (option.value)}
    <label>
      <input
        type="radio"
        name={label}
        value={option.value}
        checked={option.value === value}
        onchange={() => onchoose(option.value)}
      />
      <span>
        {option.title}
        {#if option.note}<small class="muted">{option.note}</small>{/if}
      </span>
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(var(--columns), 1fr);
    gap: 6px;
  }
  label {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: var(--s1) 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 7%, transparent);
  }
  small {
    display: block;
    line-height: 1.3;
  }
</style>
