import * as z from 'zod';
import type { BinaryFile } from '../../model/exercise';
import { isInnerPath } from '../../model/paths';
import type { Field } from '../../system/yaml';
import { perLanguage } from '../common/schemas';
import type { CaseReader, PlannedPart } from '../kind';
import { FINDING_FORMATS, REPORTS } from './formats';

const toolSchema = z.strictObject({
  run: z
    .string()
    .trim()
    .min(1)
    .describe("A shell command. {files} stands for the student's sources."),
  report: z.enum(REPORTS).describe('The format of what it reports, or exit for its status alone.'),
  from: z.string().optional().describe('The file that it reports to, in place of standard output.'),
  each: z.number().min(0).optional().describe('What a finding costs, in points. 1 by default.'),
});

const listedTest = z.strictObject({
  name: z.string(),
  id: z.string(),
  weight: z.number().positive().optional().describe('What the test is worth beside the others.'),
  scored: z.literal(false).optional(),
});

export type Tool = z.infer<typeof toolSchema>;
export type ListedTest = z.infer<typeof listedTest>;

/** Each record is by language. */
export interface ToolSpec {
  tools: Record<string, Tool>;
  /** Empty where the course has none. */
  references: Record<string, BinaryFile[]>;
  /** A pack has no reference, so it carries what the reference gave. */
  listed?: Record<string, ListedTest[]>;
}

export const keys = {
  tool: perLanguage(toolSchema).describe(
    'A command, such as a linter or a test runner, that is run among the files and scored by its report.',
  ),
  listed: perLanguage(z.array(listedTest))
    .optional()
    .describe('The tests of a tool in a course with no reference. "katabook pack" writes it.'),
};

export function read(field: Field, reader: CaseReader): ToolSpec {
  const listed = field.get('listed');
  return {
    tools: reader.byLanguage(field.get('tool'), readTool),
    references: Object.fromEntries(reader.languages.map((one) => [one.id, reader.reference(one)])),
    ...(listed.present && {
      listed: reader.byLanguage(listed, ({ data }) => z.array(listedTest).parse(data)),
    }),
  };
}

function readTool(field: Field): Tool {
  const tool = toolSchema.parse(field.data);
  const from = tool.from?.replace(/^(\.\/)+/, '');
  if (tool.each !== undefined && !FINDING_FORMATS[tool.report]) {
    const advice = 'Remove it, or use a sarif or checkstyle report.';
    field.get('each').problem(`"each" prices findings, and ${tool.report} has none. ${advice}`);
  }
  if (from !== undefined && tool.report === 'exit')
    field.get('from').problem('With "report: exit" no file is read. Remove "from".');
  else if (from !== undefined && !isInnerPath(from))
    field
      .get('from')
      .problem('"from" should be a path inside the working folder, with / between folders.');
  return { ...tool, ...(from !== undefined && { from }) };
}

/** A verdict depends on the weight, so it stands in `test`, which keys the cache. */
export function partOf({ id, ...part }: ListedTest & Pick<PlannedPart, 'hidden'>): PlannedPart {
  const test = { file: '', id, weight: part.weight };
  return { ...part, test };
}
