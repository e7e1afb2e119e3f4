<!-- @component The images of a draft, or of a message that was sent. -->
<script lang="ts">
  import { X } from 'lucide';
  import Icon from '../../kit/Icon.svelte';
  import Thumbnail from './Thumbnail.svelte';

  interface Props {
    session: number;
    images: string[];
    onremove?: (name: string) => void;
  }

  let { session, images, onremove }: Props = $props();
</script>

{#if images.length}
  <ul aria-label="Images">
    {#each images as name (name)}
      <li>
        <Thumbnail {session} {name} />
        {#if onremove}
          <button class="remove" aria-label="Remove image" onclick={() => onremove(name)}>
            <Icon icon={X} size={10} />
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2);
    padding: 10px var(--s3) 0;
    list-style: none;
  }
  li {
    position: relative;
  }
  .remove {
    position: absolute;
    top: -5px;
    right: -5px;
    padding: 3px;
    border: 1px solid var(--border-strong);
    border-radius: 50%;
    background: var(--raised);
  }
</style>
