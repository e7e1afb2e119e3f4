<!-- @component A field over a list. Enter takes the marked row, and with none submits the form. -->
<script lang="ts">
  import OptionList from '../../kit/OptionList.svelte';
  import { moved, type Option } from '../../kit/options';
  import { isComposing } from '../../kit/shortcut';

  interface Props {
    label: string;
    placeholder: string;
    typed: string;
    options: Option[];
    /** The row that is marked until an arrow key moves the mark, or -1. */
    first: number;
    note?: string;
    onpick: (text: string) => void;
  }

  let { label, placeholder, typed = $bindable(), options, first, note, onpick }: Props = $props();

  const id = $props.id();
  let index = $derived(options.length > 0 ? first : -1);

  export const marked = () => options[index]?.text;

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const from = index < 0 && event.key === 'ArrowUp' ? 0 : index;
    const [next, text] = [moved(event.key, from, options.length), marked()];
    if (next !== undefined) index = next;
    else if (event.key === 'Enter' && text) onpick(text);
    else return;
    event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_autofocus -->
<input
  class="input"
  role="combobox"
  aria-label={label}
  aria-expanded={options.length > 0}
  aria-controls={id}
  aria-activedescendant={index < 0 ? undefined : `${id}-${index}`}
  autocomplete="off"
  spellcheck="false"
  autofocus
  {placeholder}
  bind:value={typed}
  {onkeydown}
  {@attach (it) => it.focus()}
/>
<div>
  <OptionList {id} label="Choices" {options} {index} {note} onpick={({ text }) => onpick(text)} />
</div>

<style>
  input {
    width: 100%;
  }
  div {
    min-height: calc(var(--rows, 6) * var(--control));
    margin: var(--s1) calc(-1 * var(--s1)) 0;
  }
</style>
