<!-- @component Asks in place before something that is hard to take back. -->
<script lang="ts">
  type Props = { question: string; yes: string; onyes: () => unknown; onclose: () => unknown };
  let { question, yes, onyes, onclose }: Props = $props();

  function agree() {
    onyes();
    onclose();
  }
</script>

<div role="group" aria-label={question}>
  <p>{question}</p>
  <button class="button quiet" onclick={onclose} {@attach (button) => button.focus()}>
    Cancel
  </button>
  <button class="button danger" onclick={agree}>{yes}</button>
</div>

<style>
  div {
    display: flex;
    gap: var(--s2);
    align-items: center;
    padding: 6px 6px 6px var(--s3);
    border-radius: var(--radius-small);
    background: var(--inset);
  }
  p {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
