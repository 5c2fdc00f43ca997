// The files and settings of a Kattis problem package, in the legacy format and its successors.

import { parse } from 'yaml';
import * as z from 'zod';
import { messageOf, UsageError } from '../../../model/errors';
import type { NewFiles } from '../../init/create-files';
import type { Differences } from '../differences';
import type { ImportSource } from '../source';

const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** The legacy format writes as one text what the current one writes as a list. */
const words = z
  .union([word.transform((text): string[] => text.match(/\S+/g) ?? []), z.array(word)], {
    error: 'expected a text or a list',
  })
  .nullish();
const amount = z.coerce.number().nonnegative().nullish();
const maximum = z.union([z.literal('unbounded'), amount]).optional();

const problemSchema = z.looseObject({
  problem_format_version: word.nullish(),
  name: z.union([word, z.record(z.string(), word)]).nullish(),
  type: words,
  validation: words,
  validator: words,
  validator_flags: words,
  languages: words,
  license: word.nullish(),
  constants: z.record(z.string(), z.unknown()).nullish(),
  limits: z.looseObject({ time_limit: amount, memory: amount, output: amount }).nullish(),
});

const settingsSchema = z.looseObject({
  args: words,
  output_validator_args: words,
  output_validator_flags: z
    .union([words, z.looseObject({ flags: words }).transform(({ flags }) => flags)])
    .optional(),
  full_feedback: z.boolean().nullish(),
  hint: word.nullish(),
  max_score: maximum,
  score_aggregation: word.nullish(),
  require_pass: words,
  /** Where the 2023-07 draft has those three. */
  scoring: z
    .looseObject({
      score: maximum,
      max_score: maximum,
      aggregation: word.nullish(),
      'require-pass': words,
      require_pass: words,
    })
    .nullish(),
  accept_score: amount,
  grader_flags: words,
});

export type ProblemSettings = z.infer<typeof problemSchema>;
export type TestSettings = z.infer<typeof settingsSchema>;

export interface KattisTest {
  /** Such as `secret/small/03`. */
  name: string;
  /** The test's own settings, merged over those of its groups. */
  settings: TestSettings;
}

export class KattisPackage {
  problem: ProblemSettings = {};
  /** What the exercise takes from the package, as `DraftExercise` lists it. */
  readonly files: NewFiles = new Map();
  /** Each group's own settings, by a name such as `secret/small`. The folder `data` is ''. */
  readonly groups = new Map<string, TestSettings>();
  readonly tests: KattisTest[] = [];

  private constructor(
    readonly source: ImportSource,
    readonly differences: Differences,
  ) {}

  static async find(
    source: ImportSource,
    differences: Differences,
  ): Promise<KattisPackage | undefined> {
    const marks = source.paths.map(
      (path) => /^(|.*?\/)(problem\.yaml$|data\/(sample|secret)\/.*\.ans$)/.exec(path)?.[1],
    );
    const roots = [...new Set(marks)].filter((root) => root !== undefined);
    const [root, ...others] = roots.filter(
      (one) => !roots.some((outer) => outer !== one && one.startsWith(outer)),
    );
    if (root === undefined) return undefined;
    if (source.isSingleFile)
      throw new UsageError(
        `${source.path} is only a part of a Kattis package. Give the folder that holds it.`,
      );
    if (others.length > 0)
      throw new UsageError(
        `${source.path} holds ${others.length + 1} Kattis packages. Give one, such as ${root}`,
      );

    source.enter(root);
    const found = new KattisPackage(source, differences);
    found.problem = await found.yaml('problem.yaml', problemSchema);
    return found;
  }

  get isLegacy(): boolean {
    return (this.problem.problem_format_version ?? 'legacy').startsWith('legacy');
  }

  get isDraft(): boolean {
    return this.problem.problem_format_version?.startsWith('2023-07') ?? false;
  }

  /** Reads a file, and fills in the problem's constants. An absent file is empty. */
  async text(path: string): Promise<string> {
    if (!this.source.has(path)) return '';
    const constants = new Map(Object.entries(this.problem.constants ?? {}));
    const text = await this.source.text(path);
    return text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) =>
      String(constants.get(name) ?? whole),
    );
  }

  /** Fills in `groups` and `tests`. A test that cannot be read stops the import, since leaving it out would pass wrong code. */
  async readTests(): Promise<void> {
    const { source } = this;
    const data = source.paths.filter(
      (path) => /^data\/(sample|secret)(\/|$)/.test(path) && !path.includes('.files/'),
    );
    for (const path of data) {
      if (source.isUnreadable(path)) await source.bytes(path);
      const name = /^data\/(.*)\.in$/.exec(path)?.[1];
      if (path.endsWith('.ans') && !source.has(path.replace(/ans$/, 'in')))
        throw source.problem(path, 'has no .in file beside it. Add one, or take it out.');
      if (name === undefined) continue;
      if (!source.has(`data/${name}.ans`))
        throw source.problem(path, 'has no .ans file beside it. Add one, or take it out.');

      const own = await this.yaml(`data/${name}.yaml`, settingsSchema);
      const hint = source.has(`data/${name}.hint`) && {
        hint: await this.text(`data/${name}.hint`),
      };
      const around: TestSettings[] = [];
      for (const group of groupsOf(name)) around.push(await this.group(group));
      this.tests.push({ name, settings: Object.assign({}, ...around, hint, own) });
    }
    if (this.tests.length === 0)
      throw new UsageError(
        `${source.path} has no tests: there is no .in file under data/sample or data/secret.`,
      );
  }

  private async group(name: string): Promise<TestSettings> {
    const folder = `data/${name}/`.replace('//', '/');
    const isCurrent = this.source.has(`${folder}test_group.yaml`);
    const file = folder + (isCurrent ? 'test_group.yaml' : 'testdata.yaml');
    if (!this.groups.has(name)) this.groups.set(name, await this.yaml(file, settingsSchema));
    return this.groups.get(name) as TestSettings;
  }

  private async yaml<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    const text = await this.text(path);
    let data: unknown;
    try {
      // Numbers stay as they are written, since they may be a program's arguments.
      data =
        parse(text, { schema: 'failsafe', customTags: ['bool', 'null'], logLevel: 'error' }) ?? {};
    } catch (error) {
      throw this.source.problem(
        path,
        `is not valid YAML: ${messageOf(error).split('\n')[0]?.replace(/:$/, '')}. Mend it, and import it again.`,
      );
    }
    return this.source.validate(path, data, schema);
  }
}

/** The groups around a test, outermost first. */
export function groupsOf(test: string): string[] {
  const folders = test.split('/');
  return folders.map((_, depth) => folders.slice(0, depth).join('/'));
}
