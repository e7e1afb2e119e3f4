<!-- @component A state, in a word or two. A tone gives it a coloured dot. -->
<script lang="ts">
  import type { Tone } from './words';

  let { text, tone, title }: { text: string; tone?: Tone; title?: string | null } = $props();
</script>

<small class={['muted', { toned: tone }]} style:--tone={tone && `var(--${tone})`} {title}>
  {text}
</small>

<style>
  small {
    display: flex;
    flex: none;
    gap: 6px;
    align-items: center;
    margin-inline: 2px;
  }
  .toned {
    color: var(--text);
  }
  .toned::before {
    content: '';
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--tone);
  }
</style>
