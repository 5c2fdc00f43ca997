// Whether everything is saved, and the banners that say what is not.

import type { VNode } from 'preact';
import { counted } from '../../../wording';
import { line, text } from '../../text';
import { lost, nameOf, state } from './connection';
import { drop, entries, type Entry, hint, lastSaved, retry } from './queue';

/** "Saved" means that the server has every action on disk. */
export function SaveStatus(): VNode {
  const [all, isLost, last, warning] = [entries.use(), !!lost.use(), lastSaved.use(), hint.use()];
  const isStuck = isLost || all.some(({ error }) => error);
  const [tone, words] = isStuck
    ? ['bad', all.length > 0 ? `${all.length} not saved` : 'No connection']
    : all.length > 0
      ? ['mixed', 'Saving…']
      : ['good', 'Saved'];
  return (
    <span class="save-status" role="status">
      <strong id="saved" class={tone}>
        {words}
      </strong>
      <span id="said" class={warning ? 'warning' : 'quiet'}>
        {line(warning || last)}
      </span>
    </span>
  );
}

export function Banners(): VNode {
  const [all, why, now] = [entries.use(), lost.use(), state.use()];
  const waiting = all.filter(({ error }) => !error);
  const labelOf = ({ student, label }: Entry): string =>
    text(student === undefined ? label : `${nameOf(student)}: ${label}`);
  const problems = [...(now?.problems ?? []), ...(now?.outputs.error ? [now.outputs.error] : [])];
  return (
    <div class="troubles" role="alert">
      {why && (
        <div class="banner lost">
          <span>
            <strong>The connection is lost.</strong> {text(why)} This browser keeps your marks, and
            sends them when it is back.
          </span>
          {waiting.length > 0 && (
            <details>
              <summary>{counted(waiting.length, 'action')} not saved</summary>
              {waiting.map((entry) => (
                <p>{labelOf(entry)}</p>
              ))}
            </details>
          )}
        </div>
      )}
      {all
        .filter(({ error }) => error)
        .map((entry) => (
          <div class="banner lost" key={entry.key}>
            <span class="prose">
              <strong>Not saved: {labelOf(entry)}.</strong> {text(entry.error!)}
            </span>
            <button onClick={() => retry(entry)}>Try again</button>
            <button onClick={() => drop(entry)}>Discard</button>
          </div>
        ))}
      {problems.map((problem) => (
        <div class="banner prose">{text(problem)}</div>
      ))}
    </div>
  );
}
