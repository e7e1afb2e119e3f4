<!-- @component Names the branch that the changes are compared with, and chooses another. -->
<script lang="ts">
  import { ChevronDown, GitBranch } from 'lucide';
  import { attempt } from '../../core/attempt';
  import { call } from '../../core/bridge';
  import { reportFailure } from '../../core/toasts.svelte';
  import Icon from '../../kit/Icon.svelte';
  import { openMenu } from '../../kit/menu.svelte';
  import type { Review } from './review.svelte';

  let { review }: { review: Review } = $props();

  const session = $derived(review.session);
  const base = $derived(review.failure ? undefined : review.list?.base);

  async function choose({ currentTarget }: { currentTarget: Element }) {
    const branches = await call('base_branches', { session }).catch(reportFailure);
    const item = (branch: string) => ({
      title: branch,
      run: async () => (await attempt('set_base_branch', { session, branch })) && review.refresh(),
    });
    if (branches) openMenu(currentTarget, branches.map(item));
  }
</script>

<button
  class="button quiet"
  aria-label="Base branch: {base ?? 'none'}"
  title="The branch to compare with"
  aria-haspopup="menu"
  onclick={choose}
>
  <Icon icon={GitBranch} size={12} />
  <span class="truncate">{base ?? (review.failure ? 'Choose a base branch' : '…')}</span>
  <Icon icon={ChevronDown} size={12} />
</button>

<style>
  .button {
    flex: 0 1 auto;
    min-width: 0;
  }
</style>
