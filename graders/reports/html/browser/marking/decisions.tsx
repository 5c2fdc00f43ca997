// What a marker must decide about one student, beside the marks themselves.

import type { VNode } from 'preact';
import type { ActionOf, Dispute, StudentWork } from '../../../../model/marking';
import { writePlace } from '../../../../model/place';
import { line } from '../../text';
import { describe, type Marking } from './commands';
import { act, hint } from './queue';
import { focusSource } from './rubric';

export function Decisions({ marking }: { marking: Marking }): VNode {
  const { work } = marking;
  return (
    <>
      {work.disputes.map((dispute) => (
        <Disagreement work={work} dispute={dispute} />
      ))}
      {isChanged(marking) && (
        <div class="decision">
          <h4>The work has changed since it was marked</h4>
          <p>Lines with ± are new or different. The other marks have followed their lines.</p>
          <button onClick={() => confirmMarks(marking)}>
            <kbd>y</kbd> The marks still hold
          </button>
        </div>
      )}
      {(work.result.cases.length === 0 || hasChosen(work)) && <Choices work={work} />}
    </>
  );
}

export function confirmMarks(marking: Marking): void {
  const { work, testCase } = marking;
  if (!isChanged(marking)) return hint.set('This case has not changed since it was marked.');
  act({ type: 'confirm', student: work.row.id, case: testCase?.name }, 'The marks still hold');
  focusSource();
}

function isChanged({ work, testCase }: Marking): boolean {
  return work.row.progress[testCase?.name ?? ''] === 'changed';
}

function hasChosen({ choices }: StudentWork): boolean {
  return choices.language !== undefined || choices.files.some(({ now }) => now !== undefined);
}

function Disagreement({ work, dispute }: { work: StudentWork; dispute: Dispute }): VNode {
  const settle = ({ id, by }: Dispute['sides'][number]): void => {
    act(
      { type: 'settle', student: work.row.id, case: dispute.case, side: id },
      `Keep the marks of ${by}`,
    );
    focusSource();
  };
  return (
    <div class="decision">
      <h4>Markers disagree on {line(dispute.case ?? 'the total')}</h4>
      <div class="sides">
        {dispute.sides.map((side) => (
          <div>
            <strong title={line(side.sheet)}>
              <bdi>{line(side.by)}</bdi>: {side.score}
            </strong>
            <ul>
              {work.marks
                .filter(({ id }) => side.marks.includes(id))
                .map((mark) => (
                  <li>
                    {line(describe(mark))}{' '}
                    {mark.place && <span class="quiet">{line(writePlace(mark.place))}</span>}
                  </li>
                ))}
            </ul>
            <button onClick={() => settle(side)}>Keep {line(side.by)}'s</button>
          </div>
        ))}
      </div>
    </div>
  );
}

function Choices({ work }: { work: StudentWork }): VNode | null {
  const { files, languages, language } = work.choices;
  const paths = work.files.map(({ path }) => path);
  if (paths.length === 0) return null;
  const student = work.row.id;
  const fieldOf = (
    label: string,
    now: string | undefined,
    options: string[],
    choiceOf: (value: string) => Pick<ActionOf<'choose'>, 'file' | 'language'>,
  ): VNode => (
    <label key={[student, label].join('\n')}>
      <bdi>{line(label)}</bdi>
      <select
        onChange={({ currentTarget: { value } }) =>
          act({ type: 'choose', student, ...choiceOf(value) }, `${label}: ${value}`)
        }
      >
        <option disabled selected={now === undefined}>
          Choose…
        </option>
        {options.map((option) => (
          <option value={option} selected={option === now}>
            {line(option)}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="decision choices">
      <h4>Which is meant?</h4>
      {languages.length > 1 &&
        fieldOf('Language', language, languages, (language) => ({ language }))}
      {files.map(({ name, now }) =>
        fieldOf(name, now, paths, (path) => ({ file: { name, path } })),
      )}
      <p class="quiet">
        The next <code>katabook grade</code> runs the work as you choose.
      </p>
    </div>
  );
}
