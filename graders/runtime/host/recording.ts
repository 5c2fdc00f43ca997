// Gathers the steps that the agents of a part report, and tells them which steps are wanted.

import type { Frame } from '../../model/result';
import { type ObjectState, textAt, type TraceStep, type TraceValue } from '../../model/trace';
import type { Question } from '../protocol/link';
import type { Request, StepNotice, WireState } from '../protocol/messages';

/** Forged steps must not fill our memory. */
const MOST_CHARACTERS = 64_000_000;

type Place = Pick<TraceStep, 'file' | 'cell' | 'line'>;

export interface RecordingPlan {
  /** The steps before `head` are kept, and those from `tail` until `end`. */
  head: number;
  tail: number;
  end: number;
  /** Whether the code is stopped once it has passed `end`. */
  stops: boolean;
  /** Which of a property's runs is recorded. It is 0 for any other part. */
  trial: number;
  /** As the student knows it. Undefined for a line that is not theirs. */
  placeOf(frame: Frame): Place | undefined;
}

/** One attempt at a part. With no plan, it only follows a property's runs. */
export class Recording {
  readonly steps: TraceStep[] = [];
  readonly objects: ObjectState[][] = [];
  /** How many steps are known to have run, kept or not. */
  count = 0;
  /** The index in `steps` of the first from the plan's `tail` on. */
  tailAt?: number;
  /** Which of a property's runs the verdict tells of. */
  trial = 0;

  private characters = 0;
  private isOn = false;
  private printing?: TraceStep;
  private running: TraceStep[] = [];
  private indexes = new Map<number, number>();

  constructor(private readonly plan?: RecordingPlan) {}

  /** Whether the code is to be stopped. */
  get isOver(): boolean {
    return this.characters > MOST_CHARACTERS || (!!this.plan?.stops && this.count > this.plan.end);
  }

  /** Told of each question, before its requests are prepared. */
  follow({ trials, ...question }: Question): void {
    // A fault ends the part in its latest run, and no `finish` comes.
    if ('finish' in question) this.trial = trials?.broke ?? this.trial;
    else this.trial = trials?.ended ?? 0;
  }

  /** The requests as the agent is to get them. */
  prepare(requests: Request[]): Request[] {
    const { plan } = this;
    if (!plan) return requests;
    this.isOn = this.trial === plan.trial;
    if (!this.isOn) this.printing = undefined;
    return requests.map((request) => {
      if (request.op !== 'reset') return { ...request, recorded: this.isOn };
      this.indexes = new Map();
      const { head, tail, end } = plan;
      return { ...request, steps: { count: this.count, head, tail, end } };
    });
  }

  print(text: string): void {
    const latest = this.printing;
    if (!latest) return;
    // Once the latest step's function has returned, it is the caller that prints.
    const running = this.running.at(-1);
    if (running && running !== latest) {
      latest.printedByLine ??= latest.printed;
      running.printedByLine = (running.printedByLine ?? running.printed) + text;
    }
    latest.printed += text;
  }

  note(notice: StepNotice): void {
    if ('counted' in notice) {
      if (notice.counted > this.count) this.printing = undefined;
      this.count = Math.max(this.count, notice.counted);
      return;
    }
    if (!this.plan || !this.isOn || this.isOver) return;
    this.characters += JSON.stringify(notice).length;
    this.keep(notice.objects);
    if ('step' in notice) return this.add(notice, this.plan);
    this.endCallsFrom(notice.depth + 1);
    const step = this.running.at(-1);
    if (step?.depth === notice.depth && notice.returned !== null)
      step.returned = this.textOf(notice.returned);
    this.endCallsFrom(notice.depth);
  }

  private add(notice: Extract<StepNotice, { step: number }>, plan: RecordingPlan): void {
    this.count = Math.max(this.count, notice.step + 1);
    const step = stepAt(notice.at, notice.depth, plan);
    if (!step) return;
    const { variables } = notice;
    step.variables = Object.fromEntries(variables.map(([name, one]) => [name, this.textOf(one)]));
    const objects = variables.flatMap(([name, one]) =>
      typeof one === 'number' ? [[name, this.valueOf(one)]] : [],
    );
    if (objects.length > 0) step.objects = Object.fromEntries(objects);
    if (notice.entered) step.entered = true;
    const callers = notice.callers?.flatMap(
      (frame, index) => stepAt(frame, step.depth - index - 1, plan) ?? [],
    );
    if (callers) this.running = [];
    if (callers?.length) step.callers = callers.toReversed();
    this.endCallsFrom(step.depth);
    this.running.push(step);
    if (notice.step >= plan.tail) this.tailAt ??= this.steps.length;
    this.steps.push((this.printing = step));
  }

  private endCallsFrom(depth: number): void {
    while ((this.running.at(-1)?.depth ?? -1) >= depth) this.running.pop();
  }

  private keep(states: WireState[]): void {
    for (const { id, values, ...looks } of states) {
      const state = { from: this.steps.length, ...looks, values: values.map(this.valueOf) };
      this.objects[this.valueOf(id) as number]?.push(state);
    }
  }

  /** An agent's numbers for objects start anew at each reset, and may be addresses. */
  private readonly valueOf = (value: TraceValue): TraceValue => {
    if (typeof value === 'string') return value;
    if (!this.indexes.has(value)) this.indexes.set(value, this.objects.push([]) - 1);
    return this.indexes.get(value) as number;
  };

  private textOf(value: TraceValue): string {
    return textAt(this, this.valueOf(value), this.steps.length);
  }
}

function stepAt(frame: Frame, depth: number, plan: RecordingPlan): TraceStep | undefined {
  const place = plan.placeOf(frame);
  return place && { ...place, function: frame.name ?? '', depth, variables: {}, printed: '' };
}
