// The steps of a failure, as a list that needs no script. browser/stepper.tsx takes the list's place.

import type { VNode } from 'preact';
import { cellsOf, describePlace } from '../../model/cells';
import type { ShownSource } from '../../model/class';
import { failedParts } from '../../model/full-marks';
import type { PartResult, Result } from '../../model/result';
import { linesOf, type Trace, type TraceStep } from '../../model/trace';
import { partDetails } from '../failure-details';
import { effectsAt, numberOf, type Stretch, stretchesOf } from '../step-list';
import { Part } from './failure-list';
import type { StepperData } from './page-data';
import { line } from './text';

/** The part that was recorded, if it has steps and is still a visible failure. */
export function failureOf(trace: Trace, { cases }: Result): PartResult | undefined {
  const testCase = cases.find(({ name, hidden }) => name === trace.case && !hidden);
  if (!testCase || trace.steps.length === 0) return undefined;
  return failedParts(testCase).find(({ name, hidden }) => name === trace.part && !hidden);
}

export function stepperDataOf({ steps, objects, gap }: Trace, sources: ShownSource[]): StepperData {
  const files = sources.map(({ file, text }) => ({
    file,
    headings: Object.fromEntries(cellsOf(text).map(({ number, heading }) => [number, heading])),
  }));
  return { trace: { case: '', part: '', cut: !!gap, steps, objects, gap }, files };
}

export function Steps(props: { trace: Trace; part: PartResult; sources: ShownSource[] }): VNode {
  const { part } = props;
  const sources = Object.fromEntries(props.sources.map(({ file, text }) => [file, text]));
  const trace = { ...props.trace, sources };
  const stretches = stretchesOf(trace, false);
  const name = part.name === trace.case ? '' : `: ${part.spelled ?? part.name}`;
  const { message, details } = partDetails(
    { ...part, steps: undefined, printed: undefined },
    trace.case,
  );
  return (
    <section id="steps">
      <h2>Step by step</h2>
      <p>
        These are the lines of your code that ran in “<bdi>{line(trace.case + name)}</bdi>”.
        {trace.gap && ' Only the first and last steps of so long a run are kept.'}
      </p>
      {trace.diverged && (
        <p class="notice">This run ended otherwise than the one that was graded.</p>
      )}
      <div id="stepper">
        <details>
          <summary>Each line that ran, and what it did</summary>
          <ol class="step-list">{stretches.map((stretch) => Step(trace, stretch))}</ol>
        </details>
      </div>
      <h3>How it ends</h3>
      <Part message={message} details={details} />
    </section>
  );
}

function Step(trace: Trace, { from, note }: Stretch): VNode {
  if (note) return <li class="quiet fold">… {note}</li>;
  const step = trace.steps[from] as TraceStep;
  const effects = effectsAt(trace, from);
  return (
    <li value={numberOf(trace, from)}>
      <span class="quiet">{line(describePlace(step))}</span>{' '}
      <code class="code">{line(linesOf(trace, step)[step.line - 1]?.trim() ?? '')}</code>
      {effects && <div>{line(effects)}</div>}
    </li>
  );
}
