// Everything that went wrong, one cause at a time.

import type { VNode } from 'preact';
import type { Result } from '../../model/result';
import {
  failureReportOf,
  CONCEALED_TITLE,
  type FailureDetails,
  type PartDetails,
} from '../failure-details';
import { MarkedDifference, MarkedLines } from './difference';
import { line, text } from './page';
import { Sign } from './tone';

export function FailureList({ result }: { result: Result }): VNode | null {
  const { compiling, moreCompileErrors, running, concealed } = failureReportOf(result);
  if (compiling.length + running.length + concealed.length === 0) return null;
  return (
    <section>
      <h2>What went wrong</h2>
      {compiling.map((account) => (
        <Cause {...account} />
      ))}
      {moreCompileErrors && <p>{moreCompileErrors}</p>}
      {running.map((account) => (
        <Cause {...account} />
      ))}
      {concealed.length > 0 && (
        <article>
          <Title title={CONCEALED_TITLE} />
          <ul>
            {concealed.map((each) => (
              <li>
                {line(each.line)}
                <Hints hints={each.hints} />
              </li>
            ))}
          </ul>
        </article>
      )}
    </section>
  );
}

function Cause({ title, parts, others, losses, hints }: FailureDetails): VNode {
  return (
    <article>
      <Title title={title} />
      {parts.map((part) => (
        <Part {...part} />
      ))}
      {others && <p class="quiet">{line(others)}</p>}
      {losses && (
        <>
          <p>{losses.lead}:</p>
          <ul>
            {losses.names.map((name) => (
              <li>{line(name)}</li>
            ))}
          </ul>
        </>
      )}
      <Hints hints={hints} />
    </article>
  );
}

export function Title({ title }: { title: string }): VNode {
  return (
    <h3>
      <Sign tone="bad" />
      {line(title)}
    </h3>
  );
}

export function Part({ heading, message, source, details }: PartDetails): VNode {
  return (
    <div class="part">
      {heading && <h4>{line(heading)}</h4>}
      {message && <p class="prose">{text(message)}</p>}
      {source && <MarkedLines lines={[source]} continues={false} />}
      {details.map((detail) =>
        'label' in detail ? (
          <dl>
            <dt>{detail.label}</dt>
            <dd class="code">{text(detail.text)}</dd>
          </dl>
        ) : (
          <MarkedDifference {...detail} />
        ),
      )}
    </div>
  );
}

function Hints({ hints }: { hints: string[] }): VNode {
  return (
    <>
      {hints.map((hint) => (
        <p class="hint prose">
          <strong>Hint:</strong> {text(hint.trim())}
        </p>
      ))}
    </>
  );
}
