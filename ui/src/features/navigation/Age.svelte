<script lang="ts">
  import { thisMinute } from '../../kit/clock';
  import { age } from '../../kit/words';

  let { at }: { at: number } = $props();

  const explain = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    (currentTarget.title = new Date(at).toLocaleString());
</script>

<span role="presentation" onpointerenter={explain}>{age(thisMinute() - at)}</span>

<style>
  span {
    flex: none;
    font-size: 11px;
  }
</style>
