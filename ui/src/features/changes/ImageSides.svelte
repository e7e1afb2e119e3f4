<!-- @component A changed image, before and after. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';

  let { list, path }: { list: number; path: string } = $props();

  const sides = new Resource(() => call('image_sides', { list, path }));
  /** By side: its size in pixels, or nothing if it cannot be decoded. */
  const sizes = $state<Record<string, string | null>>({});

  const sizeOf = (image: HTMLImageElement) => `${image.naturalWidth} × ${image.naturalHeight}`;
</script>

{#snippet side(name: string, url?: string | null)}
  {#if url}
    <figure class={name}>
      <figcaption><b>{name}</b> {sizes[name]}</figcaption>
      <div>
        <img
          src={url}
          alt="{name}: {path}"
          hidden={sizes[name] === null}
          onload={(event) => (sizes[name] = sizeOf(event.currentTarget as HTMLImageElement))}
          onerror={() => (sizes[name] = null)}
        />
        {#if sizes[name] === null}This image is damaged, or of another format.{/if}
      </div>
    </figure>
  {/if}
{/snippet}

<div class="sides muted">
  {#if sides.failure}<p class="failure">{sides.failure}</p>{/if}
  {@render side('Before', sides.value?.before)}
  {@render side('After', sides.value?.after)}
</div>

<style>
  /* Of one height, so that nothing moves when the images arrive. */
  .sides {
    display: flex;
    gap: var(--s4);
    height: min(300px, 34cqw + 48px);
    padding: var(--s2) var(--s4) var(--s3);
    font-size: var(--text-small);
  }
  figure {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: var(--s1);
    text-align: center;
    --change: var(--green);
  }
  .Before {
    --change: var(--red);
  }
  b {
    margin-right: var(--s1);
    color: var(--change);
    font-weight: 600;
  }
  img {
    max-width: 100%;
    max-height: 100%;
    outline: 1px solid color-mix(in srgb, var(--change) 40%, transparent);
    background: repeating-conic-gradient(var(--selected) 0 25%, transparent 0 50%) 0 0 / 16px 16px;
  }
</style>
