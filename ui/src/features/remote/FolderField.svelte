<!-- @component A path on a host, over the folders that could come next in it. -->
<script lang="ts">
  import { call } from '../../core/bridge';
  import { Resource } from '../../core/resource.svelte';
  import ChoiceField from './ChoiceField.svelte';

  let { host, typed = $bindable() }: { host: number; typed: string } = $props();

  const ROWS = 200;

  const folder = $derived(typed.slice(0, typed.lastIndexOf('/') + 1));
  const begun = $derived(typed.slice(folder.length).toLowerCase());
  const listing = new Resource(async () => ({
    of: folder,
    ...(await call('browse_host', { host, folder: folder || '~' })),
  }));
  const listed = $derived(listing.value?.of === folder ? listing.value : undefined);

  const fitting = $derived.by(() => {
    const shown = listed?.names.filter((it) => begun.startsWith('.') || !it.startsWith('.')) ?? [];
    const at = (name: string) => name.toLowerCase().indexOf(begun);
    return [...shown.filter((it) => at(it) === 0), ...shown.filter((it) => at(it) > 0)];
  });
  const options = $derived.by(() => {
    const inside = fitting.slice(0, ROWS).map((it) => ({ text: `${folder}${it}/`, label: it }));
    if (!listed || begun || listed.path === '/') return inside;
    const above = listed.path.slice(0, listed.path.lastIndexOf('/') + 1);
    return [{ text: above, label: '..', detail: above }, ...inside];
  });
  const note = $derived.by(() => {
    if (!listed) return listing.failure ?? 'Looking…';
    if (listed.isCut || fitting.length > ROWS) return 'There are more. Type the name.';
    if (fitting.length > 0) return undefined;
    return begun ? 'No folder here has that name.' : 'It has no folders.';
  });
</script>

<!-- A whole name is taken as it is, so Enter does the same whether or not the list has come. -->
<ChoiceField
  label="Folder"
  placeholder="/srv/shop"
  bind:typed
  {options}
  {note}
  first={begun && !fitting.includes(typed.slice(folder.length)) ? 0 : -1}
  onpick={(text) => (typed = text)}
/>
