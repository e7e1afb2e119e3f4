<!-- @component When a schedule runs, in plain choices or as a cron line, and its next three times. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { cronOf, DAYS, recurrenceOf, REPEATS, twoDigits } from './recurrence';
  import { timeIn } from './words';

  type Props = { workspace: number; cron: string; zone: string };
  let { workspace, cron = $bindable(), zone = $bindable() }: Props = $props();

  const chosen = $state(untrack(() => recurrenceOf(cron)));
  const upTo = (count: number) => [...Array(count).keys()];

  // The line follows the plain choices, so that it starts from them when the user turns to it.
  $effect(() => {
    const line = cronOf(chosen);
    [cron, chosen.cron] = [line, line];
  });

  const next = new Resource(async () => {
    const asked = zone.trim();
    const times = await call('next_times', { workspace, cron, zone });
    return times.map((time) => timeIn(asked, time));
  });
</script>

<div class="buttons">
  <select class="input" aria-label="Repeat" bind:value={chosen.repeat}>
    {#each Object.entries(REPEATS) as [value, label] (value)}<option {value}>{label}</option>{/each}
  </select>
  {#if chosen.repeat === 'cron'}
    <input
      class="input mono line"
      aria-label="Cron line"
      spellcheck="false"
      bind:value={chosen.cron}
    />
  {:else}
    {#if chosen.repeat === 'week'}
      <span class="muted">on</span>
      <select class="input" aria-label="Day of the week" bind:value={chosen.weekday}>
        {#each [1, 2, 3, 4, 5, 6, 0] as day (day)}<option value={day}>{DAYS[day]}</option>{/each}
      </select>
    {:else if chosen.repeat === 'month'}
      <span class="muted">on</span>
      <select class="input" aria-label="Day of the month" bind:value={chosen.date}>
        {#each upTo(28) as day (day)}<option value={String(day + 1)}>day {day + 1}</option>{/each}
        <option value="L">the last day</option>
      </select>
    {/if}
    <span class="muted">{chosen.repeat === 'hour' ? 'at minute' : 'at'}</span>
    <span class="clock">
      {#if chosen.repeat !== 'hour'}
        <select class="input" aria-label="Hour" bind:value={chosen.hour}>
          {#each upTo(24) as hour (hour)}<option value={hour}>{twoDigits(hour)}</option>{/each}
        </select>
        :
      {/if}
      <select class="input" aria-label="Minute" bind:value={chosen.minute}>
        {#each upTo(60) as minute (minute)}<option value={minute}>
            {twoDigits(minute)}
          </option>{/each}
      </select>
    </span>
  {/if}
  <span class="muted">in</span>
  <input
    class="input zone"
    aria-label="Time zone"
    list="schedule-zones"
    spellcheck="false"
    bind:value={zone}
  />
  <datalist id="schedule-zones">
    {#each Intl.supportedValuesOf('timeZone') as name (name)}<option value={name}></option>{/each}
  </datalist>
</div>
<small role="status" aria-label="Next times" class={next.failure ? 'failure' : 'muted'}>
  {next.failure ?? `Next: ${next.value?.join(' · ') ?? '…'}`}
</small>

<style>
  .clock {
    display: flex;
    gap: 2px;
    align-items: center;
  }
  .line,
  .zone {
    flex: 1 1 120px;
    width: 0;
  }
  small {
    overflow-wrap: anywhere;
  }
</style>
