<!-- @component A button that shows a choice, and the list that changes it. -->
<script lang="ts">
  import { ChevronDown } from 'lucide';
  import { hintFor, type Action } from '../../../core/actions/registry';
  import { focusComposer } from '../../../core/focus';
  import Icon from '../../../kit/Icon.svelte';
  import { moved, type Option } from '../../../kit/options';
  import { isComposing } from '../../../kit/shortcut';
  import OptionList from '../../../kit/OptionList.svelte';
  import { picking } from './choices.svelte';

  interface Props {
    name: string;
    action: Action;
    options: Option[];
    current?: string;
    /** Whether a name that is not listed may be typed. */
    takesAny?: boolean;
    note?: string;
    onpick: (text: string) => unknown;
  }

  let { name, action, options, current, takesAny = false, note, onpick }: Props = $props();
  let typed = $state('');

  const UNLISTED = 'Use this name';
  const open = $derived(picking.open === action.id);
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
    if (open) picking.open = undefined;
    typed = '';
  }

  function finish(option?: Option) {
    if (option?.disabled) return;
    if (option) onpick(option.text);
    focusComposer();
    close();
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
  class={['button quiet', chosen?.isFault && 'danger']}
  aria-label="{name}: {label ?? 'default'}"
  aria-haspopup="listbox"
  aria-expanded={open}
  title={hintFor(action)}
  onmousedown={(event) => event.preventDefault()}
  onclick={() => (open ? finish() : action.run({}))}
>
  <span class="truncate">{label ?? name}</span>
  <Icon icon={ChevronDown} size={11} />
</button>
{#if open}
  <div class="floating">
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
  input {
    width: 100%;
    padding: var(--s2) var(--s3);
    border-top: 1px solid var(--border);
    outline: none;
  }
</style>
