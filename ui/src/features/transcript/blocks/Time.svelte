<!-- @component When a message was written. It is drawn by the style, so no copy or search takes it. -->
<script lang="ts" module>
  const CLOCK = { hour: 'numeric', minute: '2-digit' } as const;
  const DAY = { weekday: 'short', month: 'short', day: 'numeric', ...CLOCK } as const;
  const YEAR = { year: 'numeric', month: 'short', day: 'numeric', ...CLOCK } as const;
  /** Making a format costs far more than using it. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity
  const formats = new Map<object, Intl.DateTimeFormat>();

  function format(date: Date, options: Intl.DateTimeFormatOptions): string {
    const known = formats.get(options) ?? new Intl.DateTimeFormat(undefined, options);
    formats.set(options, known);
    return known.format(date);
  }

  function briefly(date: Date): string {
    const today = new Date();
    if (date.toDateString() === today.toDateString()) return format(date, CLOCK);
    return format(date, date.getFullYear() === today.getFullYear() ? DAY : YEAR);
  }
</script>

<script lang="ts">
  let { time }: { time: number | undefined } = $props();
</script>

{#if time !== undefined}
  {const date = $derived(new Date(time))}
  <time datetime={date.toISOString()} title={format(date, YEAR)} data-text={briefly(date)}></time>
{/if}

<style>
  time::after {
    content: attr(data-text);
    color: var(--muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
</style>
