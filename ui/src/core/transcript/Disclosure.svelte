<!-- @component A heading that unfolds. What it holds exists only while open, which is remembered. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { BlockState } from '../../contract';
  import Heading from '../../kit/Heading.svelte';
  import { getTranscript } from './transcript.svelte';

  interface Props {
    /** Unique within the session. */
    key: string;
    icon: IconNode;
    state?: BlockState;
    startsOpen?: boolean;
    toggleLabel?: string;
    title: Snippet<[open: boolean]>;
    facts?: Snippet;
    children: Snippet;
  }

  let { key, startsOpen = false, title, children, ...heading }: Props = $props();

  const transcript = getTranscript();
  const stored = $derived(startsOpen ? `${key}:shut` : key);
  const open = $derived(transcript.isOpen(stored) !== startsOpen);
</script>

<Heading {...heading} {open} ontoggle={() => transcript.toggle(stored)}>
  {@render title(open)}
</Heading>
{#if open}{@render children()}{/if}
