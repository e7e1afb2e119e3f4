<!-- @component A button that shows a choice, and the list that changes it. -->
<script lang="ts">
  import { ChevronDown } from 'lucide';
  import Icon from './Icon.svelte';
  import OptionList from './OptionList.svelte';
  import { moved, type Option } from './options';
  import { isComposing } from './shortcut';

  interface Props {
    name: string;
    hint?: string;
    options: Option[];
    current?: string;
    /** Whether a name that is not listed may be typed. */
    takesAny?: boolean;
    note?: string;
    open?: boolean;
    /** The list opens under the button, as in a dialog, and not over the nearest positioned box. */
    drops?: boolean;
    onpick: (text: string) => unknown;
    /** Moves the focus on. Without this, it goes back to the button. */
    onfinish?: () => unknown;
  }

  let {
    name,
    hint,
    options,
    current,
    takesAny = false,
    note,
    open = $bindable(false),
    drops = false,
    onpick,
    onfinish,
  }: Props = $props();
  let button: HTMLElement;
  let typed = $state('');

  const UNLISTED = 'Use this name';
  const chosen = $derived(options.find(({ text }) => text === current));
  const label = $derived(chosen?.label ?? current);
  const query = $derived(typed.trim());
  const shown = $derived.by((): Option[] => {
    const unlisted = current && !chosen ? [{ text: current }] : [];
    const fitting = [...unlisted, ...options]
      .filter((it: Option) => (it.label ?? it.text).toLowerCase().includes(query.toLowerCase()))
      .map((it: Option) => (it.text === current ? { tag: 'in use', ...it } : it));
    const isNew = takesAny && query && !fitting.some(({ text }) => text === query);
    return isNew ? [...fitting, { text: query, detail: UNLISTED }] : fitting;
  });
  let index = $derived(
    Math.max(
      0,
      shown.findIndex(({ text, detail }) => text === (query || current) && detail !== UNLISTED),
    ),
  );

  function close() {
    if (open) open = false;
    typed = '';
  }

  function finish(option?: Option) {
    if (option?.disabled) return;
    if (option) onpick(option.text);
    if (onfinish) onfinish();
    else button.focus();
    close();
  }

  /** Fixed, so that a box that scrolls does not cut it off. */
  function drop({ style }: HTMLElement) {
    const { left, top, bottom } = button.getBoundingClientRect();
    style.left = `min(${left}px, 100vw - var(--width) - var(--s2))`;
    if (top > innerHeight / 2) style.bottom = `${innerHeight - top}px`;
    else style.top = `${bottom}px`;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const next = moved(event.key, index, shown.length);
    if (next !== undefined) index = next;
    else if (event.key === 'Enter') finish(shown[index]);
    else if (event.key === 'Escape') finish();
    else return;
    event.preventDefault();
  }
</script>

<button
  bind:this={button}
  type="button"
  class={['button quiet', chosen?.isFault && 'danger']}
  aria-label="{name}: {label ?? 'default'}"
  aria-haspopup="listbox"
  aria-expanded={open}
  title={hint}
  onmousedown={(event) => event.preventDefault()}
  onclick={() => (open ? finish() : (open = true))}
>
  <span class="truncate">{label ?? name}</span>
  <Icon icon={ChevronDown} size={11} />
</button>
{#if open}
  <div class={['floating', { drops }]} {@attach drops && drop}>
    <OptionList id="choices" label={name} options={shown} {index} {note} onpick={finish} />
    <input
      role="combobox"
      aria-label="{name} to use"
      aria-expanded="true"
      aria-controls="choices"
      aria-activedescendant="choices-{index}"
      placeholder={takesAny ? 'Filter, or type any name' : 'Filter'}
      spellcheck="false"
      bind:value={typed}
      {onkeydown}
      onblur={close}
      {@attach (input) => input.focus()}
    />
  </div>
{/if}

<style>
  .button {
    flex: 0 1 auto;
    gap: 3px;
    min-width: 0;
    padding: 0 6px;
    font-size: var(--text-small);
  }
  @container (width < 440px) {
    .button :global(svg) {
      display: none;
    }
  }
  div {
    position: absolute;
    bottom: calc(var(--control) + var(--s3));
    left: var(--s1);
    z-index: 20;
    width: min(460px, 100% - var(--s2));
  }
  .drops {
    position: fixed;
    inset: auto;
    width: var(--width);
    --width: 400px;
  }
  input {
    width: 100%;
    padding: var(--s2) var(--s3);
    border-top: 1px solid var(--border);
    outline: none;
  }
</style>
