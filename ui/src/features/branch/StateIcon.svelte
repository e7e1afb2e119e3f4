<!-- @component The state of a pull request, or of one of its checks. -->
<script lang="ts">
  import {
    CircleCheck,
    CircleDashed,
    CircleDot,
    CircleMinus,
    CircleX,
    GitMerge,
    GitPullRequest,
    GitPullRequestClosed,
    type IconNode,
  } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import type { State } from './summary';

  let { state, size }: { state: State; size?: number } = $props();

  const LOOKS: Record<State, [IconNode, string]> = {
    passed: [CircleCheck, 'green'],
    failed: [CircleX, 'red'],
    pending: [CircleDot, 'yellow'],
    skipped: [CircleMinus, 'muted'],
    unknown: [CircleDashed, 'muted'],
    open: [GitPullRequest, 'muted'],
    merged: [GitMerge, 'purple'],
    closed: [GitPullRequestClosed, 'muted'],
  };
  const [icon, colour] = $derived(LOOKS[state]);
</script>

<span style:color="var(--{colour})"><Icon {icon} {size} /></span>
