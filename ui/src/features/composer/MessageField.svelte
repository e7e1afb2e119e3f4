<!-- @component The composer's text area, which grows with its text and underlines some words. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { cutAt } from './marks';

  type Props = HTMLTextareaAttributes & { value: string; marked: string[] };

  let { value = $bindable(), marked, ...rest }: Props = $props();
  let scrollTop = $state(0);

  /** More than enough to reach the greatest height. */
  const MEASURED_LENGTH = 4000;
  /** Past this, a second layout of the text would slow each key. */
  const MARKED_LENGTH = 20_000;
</script>

<div class="field">
  <!-- An unseen copy gives the height, so that no key press has to measure anything. -->
  <div class="twin" aria-hidden="true" data-text="{value.slice(0, MEASURED_LENGTH)} "></div>
  {#if marked.length && value.length < MARKED_LENGTH}
    <div class="marks" aria-hidden="true" {@attach (marks) => void (marks.scrollTop = scrollTop)}>
      {#each cutAt(`${value} `, marked) as piece, at (at)}
        <span class={{ mark: at % 2 }} data-text={piece}></span>
      {/each}
    </div>
  {/if}
  <textarea
    aria-label="Message"
    aria-invalid={marked.length > 0}
    dir="auto"
    spellcheck="false"
    bind:value
    onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
    {...rest}></textarea>
</div>

<style>
  .field {
    position: relative;
    font-size: var(--text-body);
  }
  .twin,
  .marks,
  textarea {
    padding: 10px var(--s3) var(--s1);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
  .twin {
    max-height: 38vh;
    overflow: hidden;
    visibility: hidden;
  }
  [data-text]::after {
    content: attr(data-text);
  }
  .marks,
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow-y: auto;
    outline: none;
    resize: none;
  }
  textarea::placeholder {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .marks {
    color: transparent;
  }
  .mark {
    border-bottom: 1.5px solid var(--red);
    background: color-mix(in srgb, var(--red) 14%, transparent);
  }
</style>
