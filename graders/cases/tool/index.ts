import { GraderFault } from '../../model/errors';
import type { Verdict } from '../../model/result';
import type { Files } from '../../model/submission';
import { isAmong, withoutHiddenDrivers } from '../common/sources';
import type { PlannedPart, TestedKind } from '../kind';
import type { SuiteContext } from '../suite-context';
import { byFindings } from './findings';
import { FINDING_FORMATS, TEST_FORMATS } from './formats';
import type { Scorer } from './scorer';
import { keys, read, type Tool, type ToolSpec } from './spec';
import { byStatus } from './status';
import { byTests } from './tests';
import {
  cannotStart,
  failsOnReference,
  notInstalled,
  type Trial,
  tryTool,
  whyNotStarted,
} from './trial';

/** For each tool, the run on the reference that showed it to work. */
const proven = new WeakMap<Tool, Promise<void>>();

/** Any command, run among the submission's files and scored by what it reports. */
export const tool: TestedKind<ToolSpec> = {
  key: 'tool',
  keys,
  roles: { tool: 'setting', listed: 'listing' },
  // A tool's own start, its compiling and all of its tests share one set of limits.
  leastLimits: { seconds: 20, memoryMB: 1024, outputKB: 16_384, diskMB: 256, processes: 256 },
  read,
  command: (spec, language) => toolIn(spec, language).run,
  facts: (spec, language) => ({ ...toolIn(spec, language), each: undefined }),

  async plan(spec, context) {
    let hasRun = false;
    const parts = await scorerOf(spec, context).plan(() => {
      hasRun = true;
      return tryOnReference(spec, context);
    });
    if (hasRun) proven.set(toolIn(spec, context.language.id), Promise.resolve());
    return parts;
  },

  start(spec, context, files, parts) {
    let judging: Promise<(part: PlannedPart) => Verdict> | undefined;
    return async (part) => (await (judging ??= judge(spec, context, files, parts)))(part);
  },
};

async function judge(
  spec: ToolSpec,
  context: SuiteContext,
  files: Files,
  parts: PlannedPart[],
): Promise<(part: PlannedPart) => Verdict> {
  const scorer = scorerOf(spec, context);
  const written = toolIn(spec, context.language.id);
  const trial = await tryTool(written, files, context);
  const absent = notInstalled(trial);
  if (absent || scorer.shortfall(trial)) {
    // The failure is the student's only if the tool works on the reference.
    if (spec.references[context.language.id]?.length) {
      if (absent || !proven.has(written)) proven.set(written, prove(spec, context));
      await proven.get(written)?.catch((error: unknown) => {
        proven.delete(written);
        throw error;
      });
    } else {
      const sign = await whyNotStarted(trial, context);
      if (sign) throw cannotStart(sign, context);
    }
  }
  return scorer.judge(trial, parts);
}

async function prove(spec: ToolSpec, context: SuiteContext): Promise<void> {
  const trial = await tryOnReference(spec, context);
  const lack = notInstalled(trial) ?? scorerOf(spec, context).shortfall(trial);
  if (lack) throw failsOnReference(trial, lack, context);
}

async function tryOnReference(spec: ToolSpec, context: SuiteContext): Promise<Trial> {
  const { exerciseId, language, testCase, setup, ownTests } = context;
  const reference = spec.references[language.id] ?? [];
  if (reference.length === 0) {
    throw new GraderFault(
      `The tests of "${testCase.name}" are listed by running them on the reference, and there is none in ${language.name}. Put one in solutions/${exerciseId}/${language.id}/.`,
    );
  }
  const { sources, data } = await context.assemble(reference);
  const all = sources.filter((source) => !isAmong(ownTests, source));
  const code = testCase.hidden ? all : withoutHiddenDrivers(all, setup);
  return tryTool(toolIn(spec, language.id), { sources: code, data }, context, true);
}

function scorerOf(spec: ToolSpec, context: SuiteContext): Scorer {
  const { id } = context.language;
  const written = toolIn(spec, id);
  const [tests, findings] = [TEST_FORMATS[written.report], FINDING_FORMATS[written.report]];
  if (tests) return byTests(tests, written, spec.listed?.[id], context);
  return findings ? byFindings(findings, written, context) : byStatus(context);
}

function toolIn({ tools }: ToolSpec, language: string): Tool {
  return tools[language] as Tool;
}
