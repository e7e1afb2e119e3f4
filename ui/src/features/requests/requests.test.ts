import { expect, test } from 'vitest';
import type { Request } from '../../contract';
import { shownValue, valuesOf, type FormField } from './fields';
import { furtherDecisions, outcomeOf, ruleText, titleOf } from './wording';

const field = (name: string, kind: FormField['kind']): FormField => ({
  name,
  kind,
  label: name,
  description: null,
  required: false,
  options: [{ value: 'r', label: 'Red', description: null }],
  default: [],
});

test('empty fields are left out, and a box is true or false', () => {
  const fields = [
    field('a', 'text'),
    field('b', 'boolean'),
    field('c', 'boolean'),
    field('d', 'many'),
  ];
  const entered = [[''], [], ['on'], ['r', 'g']];
  expect(valuesOf(fields, (index) => entered[index] ?? [])).toEqual({
    b: ['false'],
    c: ['true'],
    d: ['r', 'g'],
  });
});

test('the record shows labels, and never a secret', () => {
  expect(shownValue(field('a', 'many'), ['r', 'own words'])).toBe('Red, own words');
  expect(shownValue({ ...field('a', 'text'), secret: true }, ['hunter2'])).toBe('Hidden');
});

test('a rule shows where its words end', () => {
  expect(ruleText(['git', 'commit', '-m', "it's done"])).toBe("git commit -m 'it'\\''s done'");
});

test('a void request is not called declined', () => {
  expect(outcomeOf('interrupted', null)).toBe('Not answered');
});

test('a command card names its kind, and offers what Codex does', () => {
  const plain: Request = {
    type: 'command',
    item: '1',
    line: 'ls',
    cwd: null,
    reason: null,
    rule: ['ls'],
    input: false,
    host: null,
    offers: null,
  };
  const title = (request: Request) =>
    titleOf({ kind: 'approval', request, files: [], fromAgent: false, answer: null }, true);
  const labels = (request: Request) => furtherDecisions(request).map(({ label }) => label);
  expect(title({ ...plain, input: true })).toBe('Codex asks to type into a running command');
  expect(title({ ...plain, host: 'example.com' })).toBe('Codex asks to connect to example.com');
  expect(labels(plain)).toEqual([
    'Allow for this session',
    'Always allow',
    'Refuse and end the turn',
  ]);
  expect(labels({ ...plain, offers: [{ type: 'approve' }, { type: 'allowHost' }] })).toEqual([
    'Always allow this host',
  ]);
});
