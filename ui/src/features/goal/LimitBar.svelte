<!-- @component Says, above the composer, when a session that met a usage limit will go on. -->
<script lang="ts">
  import { Hourglass } from 'lucide';
  import { attempt } from '../../core/attempt';
  import Icon from '../../kit/Icon.svelte';

  let { session, until }: { session: number; until: number } = $props();

  const when = $derived(
    new Date(until).toLocaleString([], { weekday: 'short', hour: 'numeric', minute: '2-digit' }),
  );
</script>

<section class="strip" aria-label="Waiting for the usage limit">
  <Icon icon={Hourglass} />
  <b>Goes on by itself</b>
  <span class="truncate fill">{when}, if Lectern is open</span>
  <button class="button" onclick={() => attempt('cancel_limit_wait', { session })}>
    Stop waiting
  </button>
</section>
