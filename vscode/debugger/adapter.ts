// The debug adapter. It plays a recording, so it can go backwards, and runs no code.

import {
  DebugSession,
  Handles,
  InitializedEvent,
  OutputEvent,
  StoppedEvent,
  TerminatedEvent,
} from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { childrenAt, stackAt, type Trace, type TraceVariable } from '../../graders';
import { messageOf, numberOf } from '../../graders/display';
import type { Recording } from '../engine/messages';
import { describeVerdict } from '../failure-text';
import { forOutput } from '../text';
import { lookUp } from './look-up';
import { Playback, type Stop } from './playback';
import { Sources } from './sources';

const THREAD = 1;
const CLEAR_CONSOLE = '\x1b[2J';

export interface Recorder {
  record(signal: AbortSignal): Promise<Recording>;
  /** Says why there is nothing to debug. */
  refuse(reason: string): void;
}

export class RecordingAdapter extends DebugSession {
  private trace!: Trace;
  private sources?: Sources;
  private playback!: Playback;
  private readonly stopper = new AbortController();
  /** The lists of variables that the editor may expand, until the next move. */
  private readonly lists = new Handles<() => TraceVariable[]>();
  /** The console shows the output of this many steps. */
  private shown = 0;

  constructor(private readonly recorder: Recorder) {
    super(true);
  }

  /** The code has changed since it was recorded. */
  outdate(): void {
    if (!this.sources || this.sources.isOutdated) return;
    this.sources.isOutdated = true;
    this.say(
      'The code has changed, and this is a recording of the old code. Restart to record it again.',
      'important',
    );
  }

  protected override initializeRequest(response: Dap.InitializeResponse): void {
    this.answer(response, {
      supportsConfigurationDoneRequest: true,
      supportsStepBack: true,
      supportsEvaluateForHovers: true,
      supportsExceptionInfoRequest: true,
    });
  }

  protected override async launchRequest(response: Dap.LaunchResponse): Promise<void> {
    const { signal } = this.stopper;
    // The editor would offer to open launch.json after a launch that failed.
    this.sendResponse(response);
    try {
      const { trace, paths } = await this.recorder.record(signal);
      if (trace.steps.length === 0)
        throw new Error(
          `None of your code ran in "${trace.part}". ${trace.verdict?.message ?? ''}`.trim(),
        );
      const sources = new Sources(trace, paths);
      this.trace = trace;
      this.sources = sources;
      this.playback = new Playback(trace, (step) => sources.hasBreakpoint(step));
      this.sendEvent(new InitializedEvent());
    } catch (error) {
      const isCancelled = signal.aborted || (error as Error).name === 'AbortError';
      if (!isCancelled) this.recorder.refuse(messageOf(error));
      this.sendEvent(new TerminatedEvent());
    }
  }

  protected override configurationDoneRequest(response: Dap.ConfigurationDoneResponse): void {
    this.showVerdict();
    this.move(response, () => this.playback.begin());
  }

  protected override disconnectRequest(response: Dap.DisconnectResponse): void {
    this.stopper.abort();
    this.sendResponse(response);
  }

  protected override setBreakPointsRequest(
    response: Dap.SetBreakpointsResponse,
    { source, breakpoints = [] }: Dap.SetBreakpointsArguments,
  ): void {
    const lines = breakpoints.map(({ line }) => line);
    this.answer(response, { breakpoints: this.sources?.setBreakpoints(source, lines) ?? [] });
  }

  protected override continueRequest(response: Dap.ContinueResponse): void {
    if (!this.playback.hasEnded) return this.move(response, () => this.playback.run(1));
    this.sendResponse(response);
    this.sendEvent(new TerminatedEvent());
  }

  protected override reverseContinueRequest(response: Dap.ReverseContinueResponse): void {
    this.move(response, () => this.playback.run(-1));
  }

  protected override nextRequest(response: Dap.NextResponse): void {
    this.move(response, () => this.playback.stepOver());
  }

  protected override stepInRequest(response: Dap.StepInResponse): void {
    this.move(response, () => this.playback.stepIn());
  }

  protected override stepOutRequest(response: Dap.StepOutResponse): void {
    this.move(response, () => this.playback.stepOut());
  }

  protected override stepBackRequest(response: Dap.StepBackResponse): void {
    this.move(response, () => this.playback.stepBack());
  }

  protected override threadsRequest(response: Dap.ThreadsResponse): void {
    const threads = this.sources ? [{ id: THREAD, name: forOutput(this.trace.part) }] : [];
    this.answer(response, { threads });
  }

  protected override stackTraceRequest(
    response: Dap.StackTraceResponse,
    { startFrame = 0, levels }: Dap.StackTraceArguments,
  ): void {
    const { index } = this.playback;
    const frames = stackAt(this.trace, index).map((frame, at): Dap.StackFrame => ({
      id: at + 1,
      name: forOutput(frame.function),
      source: this.sources!.sourceOf(frame),
      line: frame.line,
      column: 1,
    }));
    const { gap } = this.trace;
    if (gap) {
      const name = `⋯ ${count(gap.omitted)} ${index < gap.at ? 'later' : 'earlier'} steps were left out`;
      frames.push({ id: frames.length + 1, name, line: 0, column: 0, presentationHint: 'label' });
    }
    const stackFrames = frames.slice(startFrame, levels ? startFrame + levels : undefined);
    this.answer(response, { stackFrames, totalFrames: frames.length });
  }

  protected override scopesRequest(
    response: Dap.ScopesResponse,
    { frameId }: Dap.ScopesArguments,
  ): void {
    const variables = [
      ...this.variablesOf(frameId),
      ...(frameId === 1 ? this.returnedValues() : []),
    ];
    const variablesReference = this.lists.create(() => variables);
    const locals = { name: 'Locals', presentationHint: 'locals', expensive: false };
    this.answer(response, { scopes: [{ ...locals, variablesReference }] });
  }

  protected override variablesRequest(
    response: Dap.VariablesResponse,
    { variablesReference }: Dap.VariablesArguments,
  ): void {
    const variables = this.lists.get(variablesReference, () => [])();
    this.answer(response, { variables: variables.map((variable) => this.show(variable)) });
  }

  protected override evaluateRequest(
    response: Dap.EvaluateResponse,
    { expression, frameId = 1 }: Dap.EvaluateArguments,
  ): void {
    const found =
      this.sources &&
      lookUp(this.trace, this.playback.index, this.variablesOf(frameId), expression);
    if (!found) {
      const format =
        'Not recorded here. A recording has variables, with their fields and items, and runs no code.';
      return this.sendErrorResponse(response, { id: 1, format });
    }
    const { value, variablesReference } = this.show(found);
    this.answer(response, { result: value, variablesReference });
  }

  protected override sourceRequest(
    response: Dap.SourceResponse,
    { sourceReference }: Dap.SourceArguments,
  ): void {
    const content = this.sources?.textOf(sourceReference) ?? '';
    this.answer(response, { content, mimeType: `text/x-${this.trace.language}` });
  }

  protected override exceptionInfoRequest(response: Dap.ExceptionInfoResponse): void {
    const description = forOutput(this.trace.verdict?.message ?? '');
    this.answer(response, { exceptionId: '', description, breakMode: 'unhandled' });
  }

  private answer<Response extends Dap.Response>(response: Response, body: Response['body']): void {
    this.sendResponse(Object.assign(response, { body }));
  }

  private move(response: Dap.Response, go: () => Stop): void {
    const stop = go();
    this.lists.reset();
    this.sendResponse(response);
    this.showOutput();
    const { gap, steps } = this.trace;
    const { index } = this.playback;
    if (stop === 'gap')
      this.say(
        `The recording was cut here: ${count(gap!.omitted)} steps were left out.`,
        'important',
      );

    const step = `Step ${count(numberOf(this.trace, index))} of ${count(steps.length + (gap?.omitted ?? 0))}`;
    const [reason, description] = {
      step: ['step', step],
      breakpoint: ['breakpoint', `Breakpoint: ${step.toLowerCase()}`],
      start: ['entry', 'Start of the recording'],
      call: ['entry', `Last call: ${step.toLowerCase()}`],
      gap: ['pause', `Cut here: ${step.toLowerCase()}`],
      end: [this.endsByThrowing() ? 'exception' : 'pause', 'End of the recording'],
    }[stop];
    const stopped: Dap.StoppedEvent = new StoppedEvent(reason!, THREAD);
    Object.assign(stopped.body, { description, allThreadsStopped: true });
    this.sendEvent(stopped);
  }

  private endsByThrowing(): boolean {
    const { verdict, steps } = this.trace;
    const [place, last] = [verdict?.trace?.[0], steps.at(-1)!];
    return verdict?.status === 'error' && place?.file === last.file && place.line === last.line;
  }

  private showVerdict(): void {
    const { verdict, part, gap } = this.trace;
    this.say(`${this.trace.case}: ${part}`);
    // What was printed follows, step by step.
    if (verdict) this.say(describeVerdict({ ...verdict, printed: undefined }));
    if (gap)
      this.say(
        `This run is too long to keep: ${count(gap.omitted)} steps after step ${count(gap.at)} are left out.`,
      );
  }

  /** Keeps in the console what had been printed by this step, also on the way back. */
  private showOutput(): void {
    const { steps, gap } = this.trace;
    const { position } = this.playback;
    const printed = (from: number, to: number): string =>
      steps
        .slice(from, to)
        .map((step) => step.printed)
        .join('');
    const print = (text: string): void => {
      if (text) this.sendEvent(new OutputEvent(forOutput(text), 'stdout'));
    };
    if (printed(position, this.shown) !== '') {
      this.sendEvent(new OutputEvent(CLEAR_CONSOLE));
      this.showVerdict();
      this.shown = 0;
    }
    if (gap && this.shown < gap.at && gap.at <= position) {
      print(printed(this.shown, gap.at));
      this.say(`⋯ ${count(gap.omitted)} steps were left out`);
      this.shown = gap.at;
    }
    print(printed(this.shown, position));
    this.shown = position;
  }

  private say(text: string, category = 'console'): void {
    this.sendEvent(new OutputEvent(`${forOutput(text)}\n`, category));
  }

  private variablesOf(frameId: number): TraceVariable[] {
    return stackAt(this.trace, this.playback.index)[frameId - 1]?.variables ?? [];
  }

  /** What the call that has just ended gave, and what this line is about to return. */
  private returnedValues(): TraceVariable[] {
    const { steps, gap } = this.trace;
    const { position } = this.playback;
    const [before, step] = [
      position === gap?.at ? undefined : steps[position - 1],
      steps[position],
    ];
    return [
      ...(before?.returned === undefined
        ? []
        : [{ name: `(${before.function} returned)`, value: before.returned }]),
      ...(step?.returned === undefined ? [] : [{ name: '(returns)', value: step.returned }]),
    ];
  }

  private show({ name, value, object }: TraceVariable): Dap.Variable {
    const children = (): TraceVariable[] => childrenAt(this.trace, object!, this.playback.index);
    const variablesReference = object === undefined ? 0 : this.lists.create(children);
    return { name: forOutput(name), value: forOutput(value), variablesReference };
  }
}

function count(number: number): string {
  return number.toLocaleString('en');
}
