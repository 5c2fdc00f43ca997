// Tests judge themselves inside the agent, so they need no worker: a supervisor is asked directly.

import type { NamedTest, Test, TestBench, TestVerdict } from '../cases/lab';
import type { Coverage } from '../model/coverage';
import type { Case, Limits } from '../model/exercise';
import { Reach, summarize } from '../model/reach';
import type { CompileError } from '../model/result';
import type { SourceFile } from '../model/submission';
import { describeThrown, shorten } from '../session/faults';
import type { ListedTest, Reply, Request, Thrown, Wire } from '../session/protocol';
import { seedFrom } from '../session/seeds';
import { type PartTerms, Supervisor } from '../session/supervisor';
import { type Attempt, settle } from './attempts';
import { locate } from './explain';
import { seedOfCase } from './judge';
import { type Built, roomForCounters, startBuild, type Workshop } from './workshop';

const MAX_MESSAGE = 1500;
const MAX_VALUE = 2000;
/** Listing may have to run a whole file, since some tests come to light only so. */
const LISTING_SECONDS = 30;
const END_OF_INPUT: Request = { op: 'input', text: '', end: true };

type Answered = TestVerdict & { listed?: ListedTest[] };

export interface BenchOptions {
  limits: Limits;
  /** Where the run of a whole submission gathers its coverage. */
  reach?: Reach;
  /** It gathers coverage of its own. */
  measured?: boolean;
  onTime?(cpuSeconds: number | undefined): void;
}

export class AgentTestBench implements TestBench {
  private readonly built: Built;
  private readonly reach?: Reach;

  constructor(
    private readonly shop: Workshop,
    private readonly testCase: Case,
    sources: SourceFile[],
    private readonly options: BenchOptions,
  ) {
    this.reach = options.measured ? new Reach() : options.reach;
    this.built = startBuild(shop, sources, this.reach);
  }

  async errors(): Promise<CompileError[]> {
    return (await this.built.building).errors;
  }

  async list(file: string): Promise<NamedTest[] | TestVerdict> {
    const { limits } = this.options;
    const roomy = { ...limits, seconds: Math.max(LISTING_SECONDS, 5 * limits.seconds) };
    const { listed, ...verdict } = await this.ask({ op: 'tests', file }, roomy, -1, false);
    if (!listed) return verdict;
    // The name of a parameterized test may show an object's address.
    const { language } = this.shop;
    return listed.flatMap(([id, name, disabled]) =>
      disabled ? [] : { file, id, name: language.steady(name) },
    );
  }

  run({ file, id }: Test, index: number, hidden = false): Promise<TestVerdict> {
    const { limits, measured } = this.options;
    const given = measured ? roomForCounters(limits) : limits;
    return this.ask({ op: 'test', file, id }, given, index, hidden);
  }

  async coverage(): Promise<Coverage> {
    await this.built.building;
    return summarize(this.reach?.maps().map(({ map }) => map) ?? []);
  }

  close(): Promise<void> {
    return this.built.keeper.close();
  }

  private async ask(
    request: Request,
    limits: Limits,
    index: number,
    isHiddenPart: boolean,
  ): Promise<Answered> {
    const { shop, testCase } = this;
    const build = await this.built.building;
    const hidden = testCase.hidden || isHiddenPart;
    const seed = seedFrom(seedOfCase(shop.exercise, testCase), index);
    const { verdict, cpuSeconds } = await settle(
      shop,
      { caseName: testCase.name, hidden },
      (setting) =>
        this.attempt(request, { limits, inputs: testCase.inputs, hidden, seed, setting }),
    );
    if (request.op === 'test') this.options.onTime?.(cpuSeconds);
    return locate(verdict, build);
  }

  private async attempt(request: Request, terms: PartTerms): Promise<Attempt<Answered>> {
    const supervisor = new Supervisor(this.built.keeper, terms);
    const abort = (): void => supervisor.abort();
    this.shop.signal?.addEventListener('abort', abort);
    let answer = await supervisor.answer({ requests: [request], fresh: true });
    while (answer.reply && 'waiting' in answer.reply)
      answer = await supervisor.answer({ requests: [END_OF_INPUT], fresh: false });
    const stop = await supervisor.finish();
    this.shop.signal?.removeEventListener('abort', abort);

    const verdict = answer.reply && verdictOf(answer.reply, request);
    const senseless = { ours: 'The agent sent a reply that does not answer the request.' };
    return {
      verdict: verdict ?? { status: 'failed' },
      stop: stop ?? (verdict ? undefined : senseless),
      cpuSeconds: supervisor.cpuSeconds,
    };
  }
}

function verdictOf(reply: Reply, { op }: Request): Answered | undefined {
  if ('thrown' in reply && reply.thrown) return verdictOfThrown(reply.thrown);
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
  const { outcome, trace, expected, actual, types } = thrown;
  const said = shorten(thrown.message.trim(), MAX_MESSAGE);
  if (outcome === 'skipped') {
    const message = `The test was skipped, which does not count as a pass. ${said}`.trim();
    return { status: 'failed', skipped: true, message, trace };
  }
  if (outcome === undefined) {
    const exception = types[0] ?? 'an exception';
    return { status: 'error', exception, message: describeThrown(thrown), trace };
  }
  const isComparison = expected !== undefined && actual !== undefined;
  return {
    status: 'failed',
    message: said || 'An assertion did not hold.',
    ...(isComparison && {
      expected: shorten(expected, MAX_VALUE),
      actual: shorten(actual, MAX_VALUE),
    }),
    trace,
  };
}
