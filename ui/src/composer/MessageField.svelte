<!-- @component The composer's text area, which grows with its text. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';

  let { value = $bindable(), ...rest }: HTMLTextareaAttributes & { value: string } = $props();

  /** More than enough to reach the greatest height. */
  const MEASURED_LENGTH = 4000;
</script>

<div class="field">
  <!-- An unseen copy gives the height, so that no key press has to measure anything. -->
  <div class="twin" aria-hidden="true" data-text="{value.slice(0, MEASURED_LENGTH)} "></div>
  <textarea aria-label="Message" spellcheck="false" bind:value {...rest}></textarea>
</div>

<style>
  .field {
    position: relative;
    font-size: var(--text-body);
  }
  .twin,
  textarea {
    padding: 10px var(--s3) var(--s1);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .twin {
    max-height: 38vh;
    overflow: hidden;
    visibility: hidden;
  }
  .twin::after {
    content: attr(data-text);
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    outline: none;
    resize: none;
  }
</style>
