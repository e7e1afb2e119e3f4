<!-- @component Turns something on or off. It moves only once that has happened. -->
<script lang="ts">
  interface Props {
    name: string;
    isOn: boolean;
    /** Why it cannot be changed. */
    locked?: string | null;
    onchange: (isOn: boolean) => unknown;
  }

  let { name, isOn, locked, onchange }: Props = $props();
</script>

<button
  role="switch"
  aria-checked={isOn}
  aria-label="Use {name}"
  title={locked ?? (isOn ? 'Turn off' : 'Turn on')}
  disabled={!!locked}
  onclick={() => onchange(!isOn)}
></button>

<style>
  button {
    display: flex;
    flex: none;
    width: 26px;
    height: 16px;
    margin-left: var(--s1);
    padding: 2px;
    border-radius: 8px;
    background: var(--border-strong);
  }
  button::before {
    content: '';
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--on-accent);
  }
  [aria-checked='true'] {
    justify-content: end;
    background: var(--accent-solid);
  }
</style>
