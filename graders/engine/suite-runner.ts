// Tests judge themselves inside the agent, so they need no worker: a supervisor is asked directly.

import { ownTestFiles } from '../cases';
import type {
  NamedTest,
  RunnerOptions,
  SuiteContext,
  SuiteRunner,
  Test,
  TestVerdict,
  ToolJob,
  ToolRun,
} from '../cases/suite-context';
import { assemble } from '../intake/assemble';
import type { Language } from '../languages/language';
import type { Coverage } from '../model/coverage';
import { CourseError, GraderFault } from '../model/errors';
import type { BinaryFile, Case, LanguageSetup, Limits, PartLimits } from '../model/exercise';
import { CoverageCounters, summarize } from '../model/coverage-counters';
import type { CompileError } from '../model/result';
import type { Files } from '../model/submission';
import type { AgentKeeper } from '../runtime/host/agent-keeper';
import type { Supervisor } from '../runtime/host/supervisor';
import { describeThrown, shorten } from '../runtime/protocol/faults';
import { UNANSWERED } from '../runtime/protocol/link';
import type { ListedTest, Reply, Request, Thrown, Wire } from '../runtime/protocol/messages';
import { keptOf } from '../runtime/protocol/printed';
import { locate } from './explain';
import type { Judgement } from './judge';
import { type LanguageContext, roomForCounters, startBuild } from './language-context';
import { type PartOutcome, runWithRetries, termsOf } from './retries';
import { runTool } from './tool-runner';

const MAX_MESSAGE = 1500;
const MAX_VALUE = 2000;
/** Listing may have to run a whole file, since dynamic tests are found only by running. */
const LISTING_SECONDS = 30;
const END_OF_INPUT: Request = { op: 'input', text: '', end: true };

type Answered = TestVerdict & { listed?: ListedTest[]; tampered?: true };

/** A test's own score stands even where a fault ends the test. */
type Attempt = Judgement<Answered> & { score?: number };

/** The suite runners of one case. */
export class CaseSuites implements SuiteContext {
  readonly exerciseId: string;
  readonly language: Language;
  readonly setup: LanguageSetup;
  readonly ownTests: string[];
  readonly cases: Case[];
  limits: PartLimits;
  readonly warnings: string[] = [];
  private readonly runners: SuiteRunner[] = [];

  constructor(
    readonly context: LanguageContext,
    readonly testCase: Case,
    /** Told of each test that ran. */
    readonly onOutcome?: (outcome: PartOutcome) => void,
  ) {
    this.limits = testCase.limits;
    this.exerciseId = context.exercise.id;
    this.cases = context.exercise.cases;
    this.language = context.language;
    this.setup = context.setup;
    this.ownTests = ownTestFiles(context.exercise, context.language.id);
  }

  async runTool(job: ToolJob): Promise<ToolRun> {
    const run = await runTool(this.context, job, this.limits);
    const verdict = run.fault ?? { status: 'passed' };
    if (!job.isReference) this.onOutcome?.({ verdict, cpuSeconds: run.cpuSeconds });
    return run;
  }

  async assemble(files: BinaryFile[]): Promise<Files> {
    const student = { id: 'solution', name: 'solution' };
    const language = this.language.id;
    const assembly = await assemble(this.context.exercise, { student, files, notes: [], language });
    if ('problem' in assembly) {
      const message = `"${this.testCase.name}" needs a ${language} solution that cannot be read. ${assembly.problem}`;
      throw new CourseError([{ file: `solutions/${this.exerciseId}`, message }]);
    }
    return assembly;
  }

  open(files: Files, options: RunnerOptions = {}): SuiteRunner {
    const runner = new AgentSuiteRunner(this, files, options);
    this.runners.push(runner);
    return runner;
  }

  warn(message: string): void {
    this.warnings.push(message);
  }

  async close(): Promise<void> {
    await Promise.all(this.runners.map((runner) => runner.close()));
  }
}

class AgentSuiteRunner implements SuiteRunner {
  private readonly keeper: AgentKeeper;
  private readonly reach?: CoverageCounters;

  constructor(
    private readonly suites: CaseSuites,
    files: Files,
    private readonly options: RunnerOptions,
  ) {
    const { context } = suites;
    this.reach = options.measured ? new CoverageCounters() : context.reach;
    this.keeper = startBuild({ ...context, reach: this.reach }, files);
  }

  async errors(): Promise<CompileError[]> {
    return (await this.keeper.build).errors;
  }

  async list(file: string): Promise<NamedTest[] | TestVerdict> {
    const { limits, language } = this.suites;
    const roomy = { ...limits, seconds: Math.max(LISTING_SECONDS, 5 * limits.seconds) };
    const { listed, ...verdict } = await this.ask({ op: 'tests', file }, roomy, -1, false);
    if (!listed) return verdict;
    // The name of a parameterized test may show an object's address.
    return listed.map(([id, name, disabled, marks = []]) => ({
      file,
      id,
      name: language.steady(name),
      ...(disabled && { disabled }),
      marks: marks.map(([name, values]) => ({ name, values: Object.fromEntries(values) })),
    }));
  }

  run({ file, id }: Test, index: number, hidden = false): Promise<TestVerdict> {
    const { limits } = this.suites;
    const given = this.options.measured ? roomForCounters(limits) : limits;
    return this.ask({ op: 'test', file, id }, given, index, hidden);
  }

  async coverage(): Promise<Coverage> {
    await this.keeper.build;
    return summarize(this.reach?.maps().map(({ map }) => map) ?? []);
  }

  close(): Promise<void> {
    return this.keeper.close();
  }

  private async ask(
    request: Request,
    limits: Limits,
    index: number,
    isHiddenPart: boolean,
  ): Promise<Answered> {
    const { context, testCase, onOutcome } = this.suites;
    const build = await this.keeper.build;
    const { secret } = this.options;
    const terms = termsOf(context.exercise, testCase, index, limits, isHiddenPart || secret);
    const outcome = await runWithRetries(context, this.keeper, terms, (supervisor) =>
      attempt(request, supervisor),
    );
    if ('tampered' in outcome.verdict) {
      throw new GraderFault(
        `This work needs a person. Its code replaces assertions or other parts of the test framework, so the tests of "${testCase.name}" cannot be trusted to fail.`,
      );
    }
    // A note names a line, and a number is enough to carry a secret.
    if (request.op === 'test') onOutcome?.(secret ? { ...outcome, abandoned: [] } : outcome);
    const { score } = outcome as Attempt;
    return { ...locate(outcome.verdict, build), ...(score !== undefined && { score }) };
  }
}

async function attempt(request: Request, supervisor: Supervisor): Promise<Attempt> {
  let answer = await supervisor.answer({ requests: [request], fresh: true });
  let output = answer.stdout + answer.stderr;
  while (answer.reply && 'waiting' in answer.reply) {
    answer = await supervisor.answer({ requests: [END_OF_INPUT], fresh: false });
    output += answer.stdout + answer.stderr;
  }
  const printed = output !== '' && { printed: keptOf(output) };
  const verdict = answer.reply && verdictOf(answer.reply, request);
  const { score } = (answer.reply ?? {}) as Pick<Attempt, 'score'>;
  if (verdict) return { verdict: { ...verdict, ...printed }, score };
  return { verdict: { status: 'failed', ...printed }, stop: answer.stop ?? UNANSWERED, score };
}

function verdictOf(reply: Reply, { op }: Request): Answered | undefined {
  if ('thrown' in reply && reply.thrown) return verdictOfThrown(reply.thrown);
  if ('tampered' in reply) return { status: 'failed', tampered: true };
  if (!('value' in reply)) return undefined;
  if (op === 'test') return reply.value === null ? { status: 'passed' } : undefined;
  return isListing(reply.value) ? { status: 'passed', listed: reply.value } : undefined;
}

function isListing(value: Wire): value is Wire & ListedTest[] {
  const isTest = (test: Wire): boolean =>
    Array.isArray(test) && typeof test[0] === 'string' && typeof test[1] === 'string';
  return Array.isArray(value) && value.every(isTest);
}

function verdictOfThrown(thrown: Thrown): TestVerdict {
  const { outcome, trace, expected, actual, types, call } = thrown;
  const said = shorten(thrown.message.trim(), MAX_MESSAGE);
  if (outcome === 'skipped') {
    const message = `The test was skipped, which does not count as a pass. ${said}`.trim();
    return { status: 'failed', skipped: true, message, trace };
  }
  if (outcome === undefined) {
    const exception = types[0] ?? 'an exception';
    return { status: 'error', exception, message: describeThrown(thrown), call, trace };
  }
  const isComparison = expected !== undefined && actual !== undefined;
  return {
    status: 'failed',
    message: said || 'An assertion did not hold.',
    call,
    ...(isComparison && {
      expected: shorten(expected, MAX_VALUE),
      actual: shorten(actual, MAX_VALUE),
    }),
    trace,
  };
}
