<!-- @component Says so if no engine will be up for a workspace's later work, and offers the remedy. -->
<script lang="ts">
  import { PowerOff } from 'lucide';
  import { call, messageOf } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import Icon from '../../kit/Icon.svelte';

  let { workspace }: { workspace: number } = $props();

  let tries = $state(0);
  let isTrying = $state(false);
  let failure = $state<string>();
  const uptime = new Resource(
    () => call('uptime', { workspace }),
    () => tries,
  );
  const isDown = $derived(uptime.value?.isServed === false);
  const advice = $derived(isDown ? failure : uptime.value?.advice);

  async function stayUp() {
    if (isTrying) return;
    isTrying = true;
    failure = await call('stay_up', { workspace }).then(() => undefined, messageOf);
    isTrying = false;
    tries += 1;
  }
</script>

<!-- The user may have started `serve` in a terminal meanwhile. -->
<svelte:window onfocus={() => (tries += 1)} />

{#if isDown || advice}
  <section aria-label="Staying up">
    <Icon icon={PowerOff} />
    <div class="selectable" role="status">
      {#if isDown}<p>Once the window is closed, Lectern will not be up to start anything.</p>{/if}
      {#if advice}
        <p>
          {#each advice.split('`') as text, index (index)}
            {#if index % 2}<code>{text}</code>{:else}{text}{/if}
          {/each}
        </p>
      {/if}
    </div>
    {#if isDown}
      <button class="button" aria-disabled={isTrying} onclick={stayUp}>
        {isTrying ? 'Starting…' : 'Keep Lectern up'}
      </button>
    {/if}
  </section>
{/if}

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s3);
    align-items: center;
    margin-block: var(--s2);
    padding: var(--s2) var(--s3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--inset);
    color: var(--muted);
  }
  div {
    display: grid;
    flex: 1 1 200px;
    gap: var(--s1);
    overflow-wrap: anywhere;
  }
  code {
    color: var(--text);
  }
</style>
