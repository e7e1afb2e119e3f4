// Whether the find bar is open. The bar itself loads when it first is.

import type { Spot } from '../../contract';

class Finding {
  text = $state('');
  /** A new one each time that the bar is asked for, which starts it afresh. */
  request = $state.raw<{ session: number; spot?: Spot }>();

  /** Starts at `spot`, or else near what is in view. */
  open(session: number, text: string, spot?: Spot): void {
    this.text = text;
    this.request = { session, spot };
  }
}

export const finding = new Finding();
