<!-- @component A workspace's schedules, and whether an engine will be up to run them. -->
<script lang="ts">
  import type { Schedule } from '../../contract';
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { sessions } from '../../core/sessions/sessions.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import StayUp from '../background/StayUp.svelte';
  import { changes } from './changes.svelte';
  import ScheduleItem from './ScheduleItem.svelte';

  let { workspace, edit }: { workspace: number; edit: (schedule?: Schedule) => unknown } = $props();

  const listed = new Resource(
    () => call('schedules', { workspace }),
    () => changes.get(workspace),
  );
</script>

<Dialog
  title="Schedules in {sessions.workspaceWith(workspace)?.name ?? 'a removed workspace'}"
  width={720}
>
  {#if !listed.value}
    <p class={listed.failure ? 'failure selectable' : 'muted'}>
      {listed.failure ?? 'Reading the schedules…'}
    </p>
  {:else if !listed.value.length}
    <EmptyState title="No schedules">
      <p>
        A schedule sends a prompt at set times, such as every night. Each run gets a worktree of its
        own, and its result waits for you in the attention list.
      </p>
    </EmptyState>
  {:else}
    {#if listed.value.some(({ next }) => next !== null)}<StayUp {workspace} />{/if}
    {#each listed.value as item (item.schedule.id)}
      <ScheduleItem {item} onedit={() => edit(item.schedule)} />
    {/each}
  {/if}
  {#snippet footer()}
    <button class="button primary" onclick={() => edit()}>New schedule…</button>
  {/snippet}
</Dialog>
