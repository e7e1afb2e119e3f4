// Formulas, images and diagrams in the transcript's markdown.

import { onChunkSettled } from '../../core/transcript/markup';
import type { Feature } from '../feature';
import { embed } from './embed';

export const embeds: Feature = {
  start() {
    onChunkSettled((chunk, { session }) => {
      if (chunk.closest('.markdown')) embed(chunk, { session });
    });
  },
};
