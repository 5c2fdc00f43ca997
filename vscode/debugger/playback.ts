// A position in a recording, and where each of a debugger's moves takes it.

import { stackAt, type Trace, type TraceStep } from '../../graders';

/** `gap` is either edge of the steps that were left out. */
export type Stop = 'step' | 'breakpoint' | 'start' | 'call' | 'gap' | 'end';

type Test = (step: TraceStep) => boolean;

export class Playback {
  /** The index of the step about to run, or the number of steps once all have run. */
  position = 0;
  /** Where the latest steps forward began, so that a step back undoes one. */
  private origins: number[] = [];

  constructor(
    private readonly trace: Trace,
    private readonly hasBreakpoint: Test,
  ) {}

  get hasEnded(): boolean {
    return this.position === this.trace.steps.length;
  }

  /** The step to show, which is the last one at the end. */
  get index(): number {
    return Math.min(this.position, this.trace.steps.length - 1);
  }

  /** The first breakpoint, or else the call that failed, since those before it are set-up. */
  begin(): Stop {
    const { steps, verdict, gap } = this.trace;
    const breakpoint = steps.findIndex(this.hasBreakpoint);
    if (breakpoint >= 0) {
      this.position = breakpoint;
      return 'breakpoint';
    }
    const call = steps.findLastIndex(isOutermostCall);
    // The last call may have begun in the gap.
    const isKnown =
      !gap || steps[call]?.function === stackAt(this.trace, steps.length - 1).at(-1)?.function;
    this.position = verdict?.call !== undefined && isKnown ? Math.max(0, call) : 0;
    return this.position > 0 ? 'call' : 'start';
  }

  stepIn(): Stop {
    return this.step(() => true);
  }

  stepOver(): Stop {
    const { depth } = this;
    return this.step((step) => step.depth <= depth);
  }

  stepOut(): Stop {
    const { depth } = this;
    return this.step((step) => step.depth < depth || isOutermostCall(step));
  }

  stepBack(): Stop {
    const { depth } = this;
    const origin = this.origins.pop();
    if (origin === undefined) return this.seek(-1, (step) => step.depth <= depth);
    const crossesGap = this.position === this.trace.gap?.at;
    this.position = origin;
    return crossesGap ? 'gap' : 'step';
  }

  run(direction: 1 | -1): Stop {
    this.origins = [];
    return this.seek(direction, () => false);
  }

  private get depth(): number {
    return this.trace.steps[this.index]!.depth;
  }

  private step(isGoal: Test): Stop {
    if (!this.hasEnded) this.origins.push(this.position);
    return this.seek(1, isGoal);
  }

  /** It never passes the gap without stopping, since the goal or a breakpoint may have been in it. */
  private seek(direction: 1 | -1, isGoal: Test): Stop {
    const { steps, gap } = this.trace;
    const farEdge = gap && (direction > 0 ? gap.at : gap.at - 1);
    for (;;) {
      const next = this.position + direction;
      if (next < 0) return 'start';
      this.position = Math.min(next, steps.length);
      const step = steps[next];
      if (next === farEdge) return 'gap';
      if (!step) return 'end';
      if (isGoal(step)) return 'step';
      if (this.hasBreakpoint(step)) return 'breakpoint';
    }
  }
}

function isOutermostCall({ depth, entered }: TraceStep): boolean {
  return depth === 1 && entered === true;
}
