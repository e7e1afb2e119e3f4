<!-- @component A schedule's access, and what choosing it opens that the user's profiles deny. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import { accessOptions, labelOf } from '../../core/sessions/access';

  type Props = { workspace: number; access: string | null; lifts: string[] };
  let { workspace, access = $bindable(), lifts = $bindable() }: Props = $props();

  const offer = new Resource(() => call('workspace_access_offer', { workspace }));
  const options = $derived(accessOptions(offer.value));
  const opened = $derived(offer.value?.options.find(({ id }) => id === access)?.lifts ?? []);
</script>

<label for="schedule-access">Access</label>
<select id="schedule-access" class="input" bind:value={access} onchange={() => (lifts = [])}>
  <option value={null}>Codex’s usual, but never full</option>
  {#each options as { text, label, disabled } (text)}
    <option value={text} {disabled}>{label ?? text}</option>
  {/each}
  {#if access && !options.some(({ text }) => text === access)}
    <option value={access}>{labelOf(access)}</option>
  {/if}
</select>
{#if access === ':danger-full-access'}
  <small class="failure">Its runs have no sandbox at all, and nobody is watching them.</small>
{/if}
{#if opened.length}
  <label class="lifts">
    <input
      type="checkbox"
      checked={opened.every((path) => lifts.includes(path))}
      onchange={({ currentTarget }) => (lifts = currentTarget.checked ? opened : [])}
      required
    />
    <span>Let its runs read {opened.join(', ')}, which your permission profiles deny</span>
  </label>
{/if}

<style>
  .lifts {
    display: flex;
    gap: var(--s2);
    align-items: baseline;
    overflow-wrap: anywhere;
  }
</style>
