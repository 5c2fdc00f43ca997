// Everything that went wrong, one cause at a time.

import type { VNode } from 'preact';
import type { Result } from '../../model/result';
import { failuresOf, type FailureDetails, type PartDetails, type Remark } from '../failure-details';
import { shorten } from '../characters';
import { printable } from '../printable';
import { counted } from '../wording';
import { MarkedDifference, MarkedLines } from './difference';
import { line, text } from './page';
import { Sign } from './tone';

const OPEN_LINES = 26;
const LONGEST_STEPS = 50_000;

export function FailureList({ result }: { result: Result }): VNode | null {
  const failures = failuresOf(result);
  if (failures.length === 0) return null;
  return (
    <section>
      <h2>What went wrong</h2>
      {failures.map(Failure)}
    </section>
  );
}

export function Failure({ title, parts, remarks }: FailureDetails): VNode {
  return (
    <article>
      <h3>
        <Sign tone="bad" />
        {line(title)}
      </h3>
      {parts.map(Part)}
      {remarks.map(Paragraph)}
    </article>
  );
}

export function Part({ heading, message, details }: PartDetails): VNode {
  return (
    <div class="part">
      {heading && <h4>{line(heading)}</h4>}
      {message && <p class="prose">{text(message)}</p>}
      {details.map((detail) =>
        'label' in detail ? (
          <dl>
            <dt>{detail.label}</dt>
            <dd class="code">{Folded(detail.text)}</dd>
          </dl>
        ) : (
          <MarkedDifference {...detail} />
        ),
      )}
    </div>
  );
}

/** A long text starts closed, so that the values stay in sight. */
function Folded(whole: string): VNode | string {
  const lines = whole.split('\n').length;
  if (lines <= OPEN_LINES && whole.length <= 100 * OPEN_LINES) return text(whole);
  return (
    <details>
      <summary>{counted(lines, 'line')}</summary>
      {printable(shorten(whole, LONGEST_STEPS))}
    </details>
  );
}

function Paragraph({ isHint, items, source, ...remark }: Remark): VNode {
  return (
    <>
      <p class={isHint ? 'hint prose' : 'prose'}>
        {isHint && <strong>Hint: </strong>}
        {text(remark.text) + (items ? ':' : '')}
      </p>
      {source && <MarkedLines lines={[source]} />}
      {items && (
        <ul>
          {items.map((item) => (
            <li>{line(item)}</li>
          ))}
        </ul>
      )}
    </>
  );
}
