<!-- @component The composer's suggestions, or a picker's choices. -->
<script lang="ts">
  import ListOption from './ListOption.svelte';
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
</script>

{#if options.length}
  <div class="list" role="listbox" {id} aria-label={label}>
    {#each options as option, at (at)}
      {const tone = $derived(option.isFault ? 'failure' : 'muted')}
      <ListOption
        id="{id}-{at}"
        title={option.detail}
        selected={at === index}
        source={options}
        aria-disabled={option.disabled}
        onclick={() => onpick(option)}
      >
        <span class="name truncate">
          {option.label ?? option.text}
          {#if option.hint}<span class="muted">{option.hint}</span>{/if}
        </span>
        <small class={['detail truncate', tone]}>{option.detail}</small>
        {#if option.tag}<small class={['tag', tone]}>{option.tag}</small>{/if}
      </ListOption>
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
  .detail {
    flex: 1;
    margin-left: var(--s1);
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
