// The dialog over the report, which shows one student or one pair.

import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { CLOSED, go } from './address';
import { type Binding, Help, useKeys } from './keys';

/** The sequence that Previous and Next step through. */
export interface Steps {
  noun: string;
  count: number;
  index: number;
  go(index: number): void;
}

interface Props {
  title: string;
  /** A class for the panes. */
  kind: string;
  steps: Steps;
  /** Beside the title, and before the steps. */
  about?: ComponentChildren;
  tools?: ComponentChildren;
  /** Under the bar, and under the panes. */
  banner?: ComponentChildren;
  footer?: ComponentChildren;
  /** By their heading in the overlay. They win over the viewer's own. */
  keys?: Record<string, Binding[]>;
  children: ComponentChildren;
}

export function Viewer(props: Props): VNode {
  const { title, kind, steps } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const [helps, setHelps] = useState(false);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    element.querySelector<HTMLElement>('.pane')?.focus();
    return () => element.close();
  }, []);

  const step = (by: number): void => {
    if (steps.count > 1) steps.go((steps.index + by + steps.count) % steps.count);
  };
  const noun = steps.noun.toLowerCase();
  const own: Binding[] = [
    { keys: ['ArrowRight', 'l'], does: `Next ${noun}`, repeats: true, run: () => step(1) },
    { keys: ['ArrowLeft', 'h'], does: `Previous ${noun}`, repeats: true, run: () => step(-1) },
    { keys: ['Escape'], does: 'Back to the class', run: () => go(CLOSED) },
    { keys: ['?'], does: 'These keys', run: () => setHelps(true) },
  ];
  const groups = { ...props.keys, 'This page': own };
  useKeys(Object.values(groups).flat());

  return (
    <dialog id="viewer" aria-labelledby="viewer-title" ref={dialog} onCancel={() => go(CLOSED)}>
      <div class="viewer-bar">
        <h2 id="viewer-title">
          <bdi>{title}</bdi>
        </h2>
        <span class="about">{props.about}</span>
        {props.tools}
        {steps.count > 1 && (
          <span id="steps">
            <button aria-label="Previous" title="Previous (←)" onClick={() => step(-1)}>
              ‹
            </button>
            <output id="position" class="quiet">
              {steps.noun} {steps.index + 1} of {steps.count}
            </output>
            <button aria-label="Next" title="Next (→)" onClick={() => step(1)}>
              ›
            </button>
          </span>
        )}
        <span>
          <button aria-label="Keys" title="Keys (?)" onClick={() => setHelps(true)}>
            ?
          </button>{' '}
          <button onClick={() => go(CLOSED)}>Close</button>
        </span>
      </div>
      {props.banner}
      <div id="panes" class={kind}>
        {props.children}
      </div>
      {props.footer}
      {helps && <Help groups={groups} onClose={() => setHelps(false)} />}
    </dialog>
  );
}

/** A scrolling pane. It takes the focus, so that the keyboard can scroll it, and starts at the top of each `shows`. */
export function Pane(props: {
  label: string;
  shows: string;
  side?: boolean;
  children: ComponentChildren;
}): VNode {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => pane.current!.scrollTo(0, 0), [props.shows]);
  return (
    <section
      class={props.side ? 'pane side' : 'pane'}
      aria-label={props.label}
      tabindex={0}
      ref={pane}
    >
      {props.children}
    </section>
  );
}

/** `html` comes from the feedback page's components, which escape every text. */
export function Feedback({ html }: { html: string }): VNode {
  return <div class="feedback" dangerouslySetInnerHTML={{ __html: html }} />;
}

export { REACH_LEGEND, reachMarks } from '../reach';
