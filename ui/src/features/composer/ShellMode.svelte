<!-- @component Says, in place of the pickers, that Enter runs the draft as a command. -->
<script lang="ts">
  import { SquareTerminal } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
</script>

<p role="status">
  <Icon icon={SquareTerminal} />
  <strong>Shell command</strong>
  <span class="truncate muted">Runs outside the sandbox. Esc makes it a message.</span>
</p>

<style>
  p {
    display: flex;
    flex: 1;
    gap: 6px;
    align-items: center;
    min-width: 0;
    padding-left: var(--s1);
    color: var(--purple);
    font-size: var(--text-small);
    white-space: nowrap;
  }
</style>
