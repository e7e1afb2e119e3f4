<!-- @component A list whose keys are handled by a field, which keeps the focus. -->
<script lang="ts">
  import type { Option } from './options';

  interface Props {
    /** A row's id is this, a hyphen and its index. */
    id: string;
    label: string;
    options: Option[];
    index: number;
    /** Said under the list. */
    note?: string | null;
    onpick: (option: Option) => void;
  }

  let { id, label, options, index, note, onpick }: Props = $props();
  let list = $state<HTMLElement>();

  $effect(() => {
    if (options.length) list?.children[index]?.scrollIntoView({ block: 'nearest' });
  });
</script>

{#if options.length}
  <div class="list" role="listbox" {id} aria-label={label} bind:this={list}>
    {#each options as option, at (at)}
      {const tone = $derived(option.isFault ? 'failure' : 'muted')}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        role="option"
        id="{id}-{at}"
        title={option.detail}
        aria-selected={at === index}
        aria-disabled={option.disabled}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => onpick(option)}
      >
        <span class="name truncate">
          {option.label ?? option.text}
          {#if option.hint}<span class="muted">{option.hint}</span>{/if}
        </span>
        <small class={['detail truncate', tone]}>{option.detail}</small>
        {#if option.tag}<small class={['tag', tone]}>{option.tag}</small>{/if}
      </div>
    {/each}
  </div>
{/if}
{#if note}<p role="status"><small class="muted">{note}</small></p>{/if}

<style>
  .list {
    max-height: min(36vh, 11.5 * var(--control));
    padding: var(--s1);
    overflow-y: auto;
    scroll-padding: var(--s1);
  }
  [role='option'] {
    display: flex;
    gap: var(--s3);
    align-items: center;
    height: var(--control);
    padding: 0 var(--s2);
    border-radius: var(--radius-small);
  }
  [role='option']:hover {
    background: var(--hover);
  }
  [role='option'][aria-selected='true'] {
    background: var(--selected);
  }
  [aria-disabled='true'] {
    color: var(--muted);
  }
  .detail {
    flex: 1;
  }
  .tag {
    flex: none;
  }
  p {
    padding: 6px var(--s3);
  }
  .list + p {
    border-top: 1px solid var(--border);
  }
</style>
