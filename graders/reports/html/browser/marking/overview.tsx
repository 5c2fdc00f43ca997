// The section on marking at the top of the live report: progress, markers, disagreements and groups.

import type { VNode } from 'preact';
import type { MarkGroup, MarkingState } from '../../../../model/marking';
import { counted, describeStudent } from '../../../wording';
import { Meter } from '../../charts';
import { hrefTo } from '../../page-data';
import { line } from '../../text';
import { address } from '../address';
import { useKeys } from '../keys';
import { report } from '../report';
import { findStudent, goToNext } from './bindings';
import { state } from './connection';
import { titleOf } from './groups';
import { NEEDS_A_LOOK, nextUnmarked, TOTAL } from './progress';
import { act, entries } from './queue';
import { SaveStatus, Banners } from './status';
import { grouping, membersOf } from './works';

const MOST_GROUPS = 6;
const MOST_NAMED = 20;

export function Overview(): VNode | null {
  const [now, { student, pair }, { roster }] = [state.use(), address.use(), report.use()];
  if (!now) return <Banners />;
  const isCovered = pair !== undefined || roster.rows.some(({ id }) => id === student);
  return <Section now={now} isCovered={isCovered} />;
}

function Section({ now, isCovered }: { now: MarkingState; isCovered: boolean }): VNode {
  const alike = grouping.use();
  const start = (): void => goToNext(nextUnmarked(now, entries.value, alike?.order ?? [], {}));
  const keys = [
    { keys: ['n'], does: 'Next unmarked', run: start },
    { keys: ['/'], does: 'Find a student', run: findStudent },
  ];
  useKeys(isCovered ? [] : keys);
  const manual = now.cases.filter(({ manual }) => manual);
  const groups = alike?.groups.filter((group) => membersOf(group).length > 1) ?? [];
  return (
    <section class="overview">
      {!isCovered && <Banners />}
      <div class="overview-head">
        <h2>Marking</h2>
        <span class="quiet">
          as <bdi>{line(now.by)}</bdi>, into <code>{line(now.sheet)}</code>
          {now.namesHidden && '. Names are hidden.'}
        </span>
        {!isCovered && <SaveStatus />}
        {manual.length > 0 && (
          <button class="primary" onClick={start}>
            Next unmarked <kbd>n</kbd>
          </button>
        )}
      </div>
      <div class="halves">
        <div>
          {manual.length === 0 && (
            <p>No case is marked by hand. Open a student to comment, or to adjust a score.</p>
          )}
          <table class="progress-table">
            <tbody>
              {manual.map(({ name }) => {
                const all = now.students.flatMap(({ progress }) => progress[name] ?? []);
                const done = all.filter((progress) => progress === 'marked').length;
                return <Progress label={name} done={done} of={all.length} />;
              })}
              {now.markers.map(({ name, assigned, done, marked }) =>
                assigned > 0 ? (
                  <Progress label={`${name}'s share`} done={done} of={assigned} />
                ) : (
                  <tr>
                    <th scope="row">{line(name)}</th>
                    <td colSpan={2} class="quiet">
                      has marked {counted(marked, 'student')}
                    </td>
                  </tr>
                ),
              )}
            </tbody>
          </table>
          <StudentsWith now={now} progress="disputed" />
          <StudentsWith now={now} progress="changed" />
          {manual.length > 0 && <Divide now={now} />}
        </div>
        {groups.length > 0 && (
          <div class="group-list">
            <h3>Alike work, to mark once</h3>
            {groups.slice(0, MOST_GROUPS).map(groupOf)}
            {groups.length > MOST_GROUPS && (
              <details>
                <summary>{counted(groups.length - MOST_GROUPS, 'more group')}</summary>
                {groups.slice(MOST_GROUPS).map(groupOf)}
              </details>
            )}
          </div>
        )}
      </div>
    </section>
  );
}

function groupOf(group: MarkGroup): VNode {
  const members = membersOf(group);
  const body = (group.members[0]?.excerpt ?? '').replace(/^.*\n/, '').replace(/\s+/g, ' ');
  return (
    <p title={line(group.detail)}>
      <span class="tag">{members.length}</span>{' '}
      <a href={hrefTo({ student: members[0]!, group: group.id })}>{titleOf(group)}</a>{' '}
      {group.kind === 'failure' ? (
        <span class="quiet">{line(group.detail)}</span>
      ) : (
        <code class="quiet">{line(body)}</code>
      )}
    </p>
  );
}

function Progress({ label, done, of }: { label: string; done: number; of: number }): VNode {
  return (
    <tr>
      <th scope="row">{line(label)}</th>
      <td class="bar">
        <Meter share={done / (of || 1)} />
      </td>
      <td class="number">
        {done} of {of}
      </td>
    </tr>
  );
}

function StudentsWith(props: {
  now: MarkingState;
  progress: keyof typeof NEEDS_A_LOOK;
}): VNode | null {
  const found = props.now.students.flatMap((row) => {
    const name = Object.keys(row.progress).find((each) => row.progress[each] === props.progress);
    return name === undefined ? [] : { row, name };
  });
  if (found.length === 0) return null;
  return (
    <p>
      <span class={`tag ${props.progress}`}>
        {NEEDS_A_LOOK[props.progress]}: {found.length}
      </span>{' '}
      {found.slice(0, MOST_NAMED).map(({ row, name }, index) => (
        <>
          {index > 0 && '; '}
          <a href={hrefTo({ student: row.id, case: name || TOTAL })}>
            <bdi>{line(describeStudent(row))}</bdi>
          </a>
        </>
      ))}
      {found.length > MOST_NAMED && ` and ${found.length - MOST_NAMED} more`}
    </p>
  );
}

function Divide({ now }: { now: MarkingState }): VNode {
  const names = now.markers.filter(({ assigned }) => assigned > 0).map(({ name }) => name);
  const divide = (event: SubmitEvent): void => {
    event.preventDefault();
    const { value } = (event.target as HTMLElement).querySelector('input')!;
    const markers = value.split(',').flatMap((name) => name.trim() || []);
    act({ type: 'divide', markers }, `Divide among ${markers.join(', ') || 'nobody'}`);
  };
  return (
    <form class="buttons" onSubmit={divide} key={names.join()}>
      <label for="markers">Divide among</label>
      <input
        id="markers"
        autocomplete="off"
        placeholder={`${line(now.by)}, another marker`}
        defaultValue={names.join(', ')}
      />
      <button>Divide</button>
    </form>
  );
}
