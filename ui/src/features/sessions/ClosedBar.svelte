<!-- @component Says, above the composer, that a session is only being read. -->
<script lang="ts">
  import { Archive } from 'lucide';
  import ActionButton from '../../core/actions/ActionButton.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { reopenSession } from './actions';
</script>

<section class="strip" aria-label="Closed session">
  <Icon icon={Archive} />
  <b>Closed</b>
  <span class="truncate fill">A message reopens it.</span>
  <ActionButton action={reopenSession} />
</section>
