// What the user has put into requests' forms. It is kept here, since a form leaves the page with
// its row or its session, and never on disk, since an answer can be a secret.

import type { BlockRef } from '../../contract';
import type { FormField } from './fields';

/** One field's. */
export interface FieldAnswer {
  values: string[];
  ownWords: string;
  ownChosen: boolean;
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity
const forms = new Map<string, { field: FormField; answer: FieldAnswer }[]>();
const keyOf = ({ session, id }: BlockRef) => `${session}:${id}`;

/** A request's fields, each as it was left, or else with its default. */
export function filledForm(at: BlockRef, fields: FormField[]) {
  const form = forms.get(keyOf(at)) ?? fields.map(unfilled);
  forms.set(keyOf(at), form);
  return form;
}

export function forgetForm(at: BlockRef): void {
  forms.delete(keyOf(at));
}

function unfilled(field: FormField) {
  const answer: FieldAnswer = $state({ values: field.default, ownWords: '', ownChosen: false });
  return { field, answer };
}
