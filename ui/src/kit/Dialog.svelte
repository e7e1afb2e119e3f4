<!-- @component The frame of a modal dialog. Show its owner with `openDialog`. -->
<script lang="ts">
  import { X } from 'lucide';
  import { untrack, type Snippet } from 'svelte';
  import { closeDialog } from './dialogs';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    width?: number;
    /** Leaves out the heading and the margins. */
    bare?: boolean;
    /** For one that is mounted above any other, and not by `openDialog`. */
    onclose?: () => void;
    children: Snippet;
    /** Its buttons, the main one last. */
    footer?: Snippet;
  }

  let { title, width = 460, bare, onclose, children, footer }: Props = $props();
  const close = () => (onclose ?? closeDialog)();
  let body = $state<HTMLElement>();

  /** Unless something asks for the focus, the body has it: the arrows scroll, and Enter is safe. */
  function show(dialog: HTMLDialogElement) {
    dialog.showModal();
    if (document.activeElement?.closest('header')) untrack(() => body)?.focus();
  }
</script>

<dialog
  class={['floating', { above: onclose }]}
  aria-label={title}
  style:width="{width}px"
  oncancel={close}
  onpointerdown={(event) => event.target === event.currentTarget && close()}
  {@attach show}
>
  {#if bare}{@render children()}{:else}<header>
      <h2>{title}</h2>
      <IconButton name="Close" icon={X} onclick={close} />
    </header>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div tabindex="0" bind:this={body}>{@render children()}</div>{/if}
  {#if footer}<footer>{@render footer()}</footer>{/if}
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - 2 * var(--s5));
    max-height: 84vh;
    margin: 8vh auto auto;
    padding: 0;
    color: inherit;
  }
  dialog.above[open] {
    margin-top: 14vh;
  }
  dialog::backdrop {
    background: rgb(10 12 20 / 40%);
  }
  header,
  footer {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: var(--s3) var(--s4);
  }
  h2 {
    flex: 1;
    font-size: var(--text-body);
  }
  div {
    overflow: hidden auto;
    padding: var(--s1) var(--s4) var(--s4);
    outline: none;
  }
  footer {
    justify-content: end;
    border-top: 1px solid var(--border);
  }
</style>
