// Otter Assign's master notebook, in which raw cells mark out the questions, solutions and tests.

import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { parse } from '../../../analysis/parser';
import { messageOf } from '../../../model/errors';
import type { IpynbCell } from '../../../system/ipynb';
import { type FoundNotebook, refuserFor } from '../notebooks';
import type { ImportSource } from '../source';
import { type Question, questionSettings, type Test, testSettings } from './questions';
import { SOLUTION_TAG, withoutIgnored } from './solutions';

const BOUNDARY = /^#\s+(begin|end)\s+(question|prompt|solution|tests)\b/i;
const CONFIG = /^#\s+assignment\s+config/i;
const IGNORED_CELL = /^(##\s*ignore\s*##|#\s*ignore\b)/i;
const FENCE = /^[ \t]*```otter[ \t]*\n([^]*?)\n[ \t]*```[ \t]*$/m;
const TEST_CONFIG = /^.*BEGIN\s*TEST\s*CONFIG.*\n([^]*?)^.*END\s*TEST\s*CONFIG.*\n?/im;

const inMaster = questionSettings.extend({
  manual: z.boolean().optional(),
  check_cell: z.boolean().optional(),
});
const outputs = z.array(
  z
    .looseObject({ text: z.unknown(), data: z.record(z.string(), z.unknown()).optional() })
    .partial(),
);

export interface Master {
  /** With the solutions, and with a check in place of each question's tests. */
  cells: IpynbCell[];
  questions: Question[];
  config: unknown;
}

export function isMaster({ notebook }: FoundNotebook): boolean {
  return notebook.cells
    .flatMap(unfenced)
    .some(({ cell_type: type, source }) => type === 'raw' && BOUNDARY.test(source));
}

export async function readMaster(source: ImportSource, found: FoundNotebook): Promise<Master> {
  const { path, notebook } = found;
  const init = `# Initialize Otter\nimport otter\ngrader = otter.Notebook(${JSON.stringify(path.split('/').at(-1))})`;
  const master: Master = { cells: [lockedCell(init)], questions: [], config: {} };
  const { cells, questions } = master;
  let question: (Question & z.output<typeof inMaster>) | undefined;
  let block: string | undefined;
  let hasPrompt = false;

  for (const [index, whole] of notebook.cells.entries()) {
    const refuse = refuserFor(source, path, index);
    const yamlOf = (text: string): unknown => {
      try {
        return parseYaml(text, { version: '1.1' }) ?? {};
      } catch (error) {
        return refuse(`has settings that are not YAML (${messageOf(error).split('\n')[0]})`);
      }
    };
    for (const cell of unfenced(whole).filter((one) => !IGNORED_CELL.test(one.source))) {
      const raw = cell.cell_type === 'raw' ? cell.source : '';
      const [, edge, kind] = BOUNDARY.exec(raw.toLowerCase()) ?? [];
      if (CONFIG.test(raw)) {
        master.config = yamlOf(raw);
      } else if (edge === 'begin' && kind === 'question' && !question) {
        question = {
          ...source.validate(path, yamlOf(raw), inMaster, [`cell ${index + 1}`]),
          tests: [],
        };
        questions.push(question);
        hasPrompt = false;
      } else if (edge === 'begin' && kind !== 'question' && question && !block) {
        block = kind;
        hasPrompt ||= kind === 'prompt';
      } else if (edge === 'end' && kind === block) {
        block = undefined;
      } else if (edge === 'end' && kind === 'question' && question && !block) {
        addCheck(question, cells);
        question = undefined;
      } else if (edge) {
        refuse(`has "${raw.split('\n')[0]}" out of its place`);
      } else if (block === 'tests') {
        if (cell.cell_type !== 'code') refuse('has text among its tests');
        const isOkFormat = (master.config as OkFormat).tests?.ok_format !== false;
        const written = TEST_CONFIG.exec(cell.source);
        const settings = source.validate(path, yamlOf(written?.[1] ?? ''), testSettings, [
          `cell ${index + 1}`,
        ]);
        const code = cell.source.replace(TEST_CONFIG, '');
        const hidden =
          settings.hidden ?? /^\s*#.*\bhidden\b/i.test(cell.source.split('\n')[0] ?? '');
        const test = await testOf(code, isOkFormat ? savedOutput(cell) : undefined, refuse);
        if (test) question?.tests.push({ ...settings, hidden, ...test });
      } else if (block === 'solution') {
        if (cell.cell_type === 'markdown' && question?.manual && !hasPrompt) {
          cells.push({ cell_type: 'markdown', metadata: {}, source: '_Type your answer here._' });
          hasPrompt = true;
        }
        const tags = [...(cell.metadata.tags ?? []), SOLUTION_TAG];
        cells.push(withoutIgnored({ ...cell, metadata: { ...cell.metadata, tags } }, refuse));
      } else {
        cells.push(withoutIgnored(cell, refuse));
      }
    }
  }
  if (question) throw source.problem(path, `never ends the question ${question.name}. End it.`);
  return master;
}

interface OkFormat {
  tests?: { ok_format?: boolean };
}

/** Editors without raw cells have a fenced block in their place. */
function unfenced(cell: IpynbCell): IpynbCell[] {
  const pieces = cell.cell_type === 'markdown' ? cell.source.split(FENCE) : [];
  if (pieces.length < 2) return [cell];
  return pieces.flatMap((source, index) =>
    source.trim() === ''
      ? []
      : {
          ...cell,
          id: undefined,
          cell_type: index % 2 ? 'raw' : 'markdown',
          source: source.trim(),
        },
  );
}

function lockedCell(source: string): IpynbCell {
  return { cell_type: 'code', metadata: { deletable: false, editable: false }, source };
}

function addCheck(
  { name, tests, check_cell }: Question & { check_cell?: boolean },
  cells: IpynbCell[],
): void {
  if (tests.length === 0) return;
  if (check_cell !== false)
    return void cells.push(lockedCell(`grader.check(${JSON.stringify(name)})`));
  const last = cells.pop() as IpynbCell;
  const checks = [...(last.metadata.otter?.tests ?? []), name];
  cells.push({ ...last, metadata: { ...last.metadata, otter: { tests: checks } } });
}

/** What the cell gave when its author ran it, which is what a doctest expects. */
function savedOutput(cell: IpynbCell): string {
  return (outputs.safeParse(cell.outputs).data ?? [])
    .flatMap(({ text, data }) => [text ?? [], data?.['text/plain'] ?? []].flat())
    .join('');
}

/** A doctest where there is an `output` to expect, and otherwise a function. */
async function testOf(
  code: string,
  output: string | undefined,
  refuse: (reason: string) => never,
): Promise<Pick<Test, 'type' | 'code'> | undefined> {
  const tree = await parse('python', code);
  if (!tree || tree.errors.length > 0) return refuse('has a test that is not plain Python');
  const statements = tree.root.children.filter(({ type }) => type !== 'comment');
  const [first] = statements;
  if (!first) return undefined;
  if (output === undefined) {
    if (first.type !== 'function_definition') refuse('has a test that is not a function');
    return { type: 'function', code: first.text };
  }
  const session = statements.map(({ text }) => `>>> ${text.replaceAll('\n', '\n... ')}\n`);
  return { type: 'doctest', code: (session.join('') + output).trimEnd() };
}
