<!-- @component A form that takes the place of a tab's list. Its fields are `label`s. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Work } from '../../../core/progress/work.svelte';

  interface Props {
    title: string;
    submit: string;
    work: Work;
    onsubmit: () => unknown;
    /** For Escape, which is too easily pressed to throw anything away. */
    onleave: () => unknown;
    oncancel: () => unknown;
    children: Snippet;
  }

  let { title, submit, work, onsubmit, onleave, oncancel, children }: Props = $props();

  function send(event: Event) {
    event.preventDefault();
    if (!work.doing) onsubmit();
  }

  /** Escape leaves the form, and not the dialog. */
  function leave(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    onleave();
  }

  /** The focus goes to the first field, and afterwards back to the tab. */
  function takeFocus(form: HTMLElement) {
    const tab = form.closest('dialog')?.querySelector<HTMLElement>('[aria-selected=true]');
    form.querySelector<HTMLElement>('input, textarea')?.focus();
    return () => {
      if (tab?.ariaSelected === 'true') tab.focus();
    };
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<form aria-label={title} onsubmit={send} onkeydown={leave} {@attach takeFocus}>
  <div class="fields">
    <h3>{title}</h3>
    {@render children()}
  </div>
  <footer>
    <p class="failure selectable" role="alert">{work.failure}</p>
    <button type="button" class="button" onclick={oncancel}>Cancel</button>
    <button class="button primary" disabled={!!work.doing}>{submit}</button>
  </footer>
</form>

<style>
  form {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .fields {
    display: grid;
    flex: 1;
    gap: var(--s3);
    align-content: start;
    padding: var(--s4);
    overflow: hidden auto;
  }
  h3 {
    font-size: var(--text-ui);
  }
  .fields :global(.field) {
    display: grid;
    gap: var(--s1);
  }
  .fields :global(textarea) {
    height: auto;
    padding-block: 6px;
    resize: none;
  }
  footer {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: var(--s3) var(--s4);
    border-top: 1px solid var(--border);
  }
  footer p {
    flex: 1;
  }
</style>
