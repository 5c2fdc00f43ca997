// The script of a feedback page: it steps through a recording, forwards and backwards.

import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { describePlace } from '../../../model/cells';
import {
  childrenAt,
  stackAt,
  type TraceFrame,
  type TraceStep,
  type TraceVariable,
} from '../../../model/trace';
import { printable } from '../../printable';
import { effectsAt, number, numberOf } from '../../step-list';
import type { StepperData } from '../page-data';
import { line } from '../text';

const { trace, files } = JSON.parse(
  document.getElementById('recording')!.textContent,
) as StepperData;
const { steps, gap } = trace;
const last = steps.length - 1;
const root = document.getElementById('stepper')!;
const listings = document.querySelectorAll('#source .listing');

/** The next step that is not within a call that this one makes. */
function over(index: number): number {
  const next = steps.findIndex(({ depth }, at) => at > index && depth <= steps[index]!.depth);
  return next < 0 ? last : next;
}

/** Where the last call that the part made begins. What comes before it is mostly set-up. */
const lastCall = steps.findLastIndex(({ depth, entered }) => depth === 1 && entered);

const MOVES = [
  { label: 'First', key: 'Home', to: () => 0 },
  { label: 'Back', key: 'ArrowLeft', to: (index: number) => Math.max(0, index - 1) },
  { label: 'Next', key: 'ArrowRight', to: (index: number) => Math.min(last, index + 1) },
  { label: 'Over', key: 'O', to: over },
  { label: 'Last', key: 'End', to: () => last },
  ...(lastCall > 0 ? [{ label: 'Skip to the last call', key: 'C', to: () => lastCall }] : []),
];

function Stepper(): VNode {
  const [{ index, level }, setPlace] = useState({ index: 0, level: 0 });
  const move = (to: (index: number) => number): void =>
    setPlace((place) => ({ index: to(place.index), level: 0 }));
  const onKeyDown = (event: KeyboardEvent): void => {
    const found = MOVES.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
    if (!found || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The variable or frame that has the focus may be gone at the next step.
    if ((event.target as Element).closest('.state'))
      root.querySelector<HTMLElement>('.stepper')!.focus({ preventScroll: true });
    move(found.to);
  };
  const stack = stackAt(trace, index);
  const frame = stack[level] as TraceFrame;
  const position = `Step ${number(numberOf(trace, index))} of ${number(steps.length + (gap?.omitted ?? 0))}`;
  const effects = effectsAt(trace, index);
  return (
    <div class="stepper" role="group" aria-label="Steps" tabIndex={-1} onKeyDown={onKeyDown}>
      <div class="moves">
        {MOVES.map(({ label, key, to }) => (
          // A disabled button would lose the keyboard's focus.
          <button
            aria-keyshortcuts={key}
            aria-disabled={to(index) === index}
            onClick={() => move(to)}
          >
            {label}
          </button>
        ))}
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={position}
          max={last}
          value={index}
          onInput={({ currentTarget: { valueAsNumber } }) => move(() => valueAsNumber)}
        />
      </div>
      <p class="position" role="status">
        <strong>{position}</strong> <bdi>{line(describePlace(steps[index] as TraceStep))}</bdi>
        {index === gap?.at && `, after ${number(gap.omitted)} steps that were not kept`}
      </p>
      <div>
        <Code frame={frame} />
        <p class="effects">
          {effects && <span class="quiet">This step: </span>}
          {line(effects)}
        </p>
      </div>
      <div class="state">
        <h3>Variables, before the line runs</h3>
        <Variables variables={frame.variables} index={index} />
        <h3>Stack</h3>
        <ol class="stack">
          {stack.map((each, at) => (
            <li>
              <button aria-current={at === level} onClick={() => setPlace({ index, level: at })}>
                {line(each.function)} <span class="quiet">{line(describePlace(each))}</span>
              </button>
            </li>
          ))}
        </ol>
        <Output index={index} />
      </div>
      <p class="quiet keys">
        Keys: ← and → step, O steps over a call, {lastCall > 0 && 'C skips to the last call, '}Home
        and End go to the ends.
      </p>
    </div>
  );
}

/** A copy of the page's own listing, so that the script needs no highlighter. */
function Code({ frame: { file, cell, line } }: { frame: TraceFrame }): VNode {
  const pane = useRef<HTMLDivElement>(null);
  const at = files.findIndex((one) => one.file === file);
  useLayoutEffect(() => {
    const rows = [...(listings[at]?.querySelectorAll('.row') ?? [])];
    pane.current!.replaceChildren(...rows.map((row) => row.cloneNode(true)));
  }, [at]);
  useLayoutEffect(() => {
    const box = pane.current!;
    const whole = line + (cell === undefined ? 0 : (files[at]?.headings[cell] ?? 0));
    const row = box.children[whole - 1];
    if (!(row instanceof HTMLElement)) return undefined;
    row.setAttribute('aria-current', 'step');
    // scrollIntoView would move the page too, and the buttons with it.
    const [top, height] = [row.offsetTop - box.scrollTop, row.offsetHeight];
    if (top < height || top + 2 * height > box.clientHeight)
      box.scrollTop = row.offsetTop - (box.clientHeight - height) / 2;
    return () => row.removeAttribute('aria-current');
  }, [at, cell, line]);
  return <div class="code listing" role="region" aria-label="Code" tabIndex={0} ref={pane} />;
}

function Variables({ variables, index }: { variables: TraceVariable[]; index: number }): VNode {
  if (variables.length === 0) return <p class="quiet">None</p>;
  return (
    <ul class="variables">
      {variables.map((variable) => (
        <Variable key={variable.name} {...variable} index={index} />
      ))}
    </ul>
  );
}

/** Its children are drawn only while it is open, since objects can hold each other. */
function Variable({ name, value, object, index }: TraceVariable & { index: number }): VNode {
  const [isOpen, setOpen] = useState(false);
  const text = (
    <>
      <strong>{line(name)}</strong> = {line(value)}
    </>
  );
  if (object === undefined) return <li>{text}</li>;
  return (
    <li>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>{text}</summary>
        {isOpen && <Variables variables={childrenAt(trace, object, index)} index={index} />}
      </details>
    </li>
  );
}

function Output({ index }: { index: number }): VNode | null {
  const pane = useRef<HTMLDivElement>(null);
  const printed = steps
    .slice(0, index + 1)
    .map(({ printed }, at) => (at === gap?.at ? `…\n${printed}` : printed))
    .join('');
  useLayoutEffect(() => pane.current?.scrollTo(0, pane.current.scrollHeight), [printed]);
  if (steps.every((step) => step.printed === '')) return null;
  return (
    <>
      <h3>Printed, once the line has run</h3>
      <div class="code output" role="region" aria-label="Printed" tabIndex={0} ref={pane}>
        {printable(printed)}
      </div>
    </>
  );
}

root.replaceChildren();
render(<Stepper />, root);
