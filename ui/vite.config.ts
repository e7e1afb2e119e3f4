import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  css: {
    postcss: {
      // A library's fonts are added by script, like ours: see kit/styles/fonts.ts.
      plugins: [
        { postcssPlugin: 'no-fonts', AtRule: { 'font-face': (rule) => void rule.remove() } },
      ],
    },
  },
  build: {
    target: 'safari17.5',
    // The content security policy admits no data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses/npm.txt' },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
