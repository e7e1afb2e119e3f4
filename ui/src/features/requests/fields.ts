// Codex's questions and an MCP server's fields, as one kind of form.

import type { Field, Request } from '../../contract';

export interface FormField extends Field {
  /** Takes the user's own words in place of an option. */
  open?: boolean;
  secret?: boolean;
}

export function fieldsOf(request: Request): FormField[] {
  // Codex loses the server's order, so what must be answered comes first.
  if (request.type === 'form')
    return request.fields.toSorted((a, b) => Number(b.required) - Number(a.required));
  if (request.type !== 'questions') return [];
  return request.questions.map(({ id, header, text, options, open, secret }) => ({
    name: id,
    label: text,
    description: header,
    kind: options.length > 0 ? 'one' : 'text',
    required: true,
    options,
    default: [],
    open,
    secret,
  }));
}

/** What to submit, given the values that the form holds for each field, by position. */
export function valuesOf(
  fields: FormField[],
  entered: (index: number) => string[],
): Record<string, string[]> {
  const entries = fields.map(({ name, kind }, index) => {
    const values = entered(index).filter((value) => value !== '');
    return [name, kind === 'boolean' ? [String(values.length > 0)] : values] as const;
  });
  return Object.fromEntries(entries.filter(([, values]) => values.length > 0));
}

/** A submitted value, for the record. */
export function shownValue({ kind, options, secret }: FormField, values: string[] = []): string {
  if (values.length === 0) return 'No answer';
  if (secret) return 'Hidden';
  if (kind === 'boolean') return values[0] === 'true' ? 'Yes' : 'No';
  const labelOf = (value: string) => options.find((option) => option.value === value)?.label;
  return values.map((value) => labelOf(value) ?? value).join(', ');
}
