// The viewer with marking in it: the files, the rubric, and the results or the group.

import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { MarkingState, StudentWork } from '../../../../model/marking';
import { describeStudent } from '../../../wording';
import { Meter } from '../../charts';
import type { RosterRow } from '../../page-data';
import { line } from '../../text';
import { address, move } from '../address';
import { useRowsAround } from '../report';
import { Feedback, Pane, Viewer } from '../viewer';
import { bindingsOf, goToNext, undo } from './bindings';
import type { Marking } from './commands';
import { CommentBox } from './comment-box';
import { lost, state } from './connection';
import { Decisions } from './decisions';
import { Files, findingsOf, type Note } from './files';
import { GroupBanner, GroupOffers, groupsAt, Members } from './groups';
import { MarkNote } from './mark-note';
import { nextUnmarked, open, shareOf, TOTAL } from './progress';
import { entries, marksOf } from './queue';
import { type Editing, focusSource, Rubric } from './rubric';
import { blocksOf, selectionOf, stopsOf } from './selection';
import { SaveStatus, Banners } from './status';
import { grouping, membersOf, useWorks } from './works';

export function Student({ row }: { row: RosterRow }): VNode {
  const [here, now, queue, alike] = [address.use(), state.use(), entries.use(), grouping.use()];
  const { id } = row;
  const group = alike?.groups.find(
    (each) => each.id === here.group && membersOf(each).includes(id),
  );
  const order = useOrder(id);
  const steps = group ? membersOf(group) : order;
  const index = steps.indexOf(id);
  const current = now.students.find((each) => each.id === id);
  const named =
    now.cases.find(({ name }) => name === here.case) ?? now.cases.find(({ manual }) => manual);
  const from = { student: id, case: here.case ?? named?.name, byCase: !!here['by-case'] };
  const next = nextUnmarked(now, queue, order, from);
  const soon = [steps[index + 1], next?.student, steps[index - 1]].flatMap((each) => each ?? []);
  const { work, error } = useWorks([id], soon)[0]!;

  const [asText, setAsText] = useState(false);
  const blocks = useMemo(() => blocksOf(work?.files ?? [], asText), [work, asText]);
  const stops = useMemo(() => stopsOf(blocks), [blocks]);
  const { cursor, place } = selectionOf(here, stops);
  const testCase = here.case === TOTAL || work?.result.cases.length === 0 ? undefined : named;
  // Until the groups have come, a mark that is meant for one would go to this student alone.
  const isReady = work && (alike || !here.group);
  const marking = isReady
    ? { work, marks: marksOf(work, queue), testCase, place, group }
    : undefined;

  const [editing, setEditing] = useState<Editing>();
  const edit = (what?: Editing): void => {
    setEditing(what);
    if (!what) focusSource();
  };
  useLayoutEffect(() => setEditing(undefined), [id, testCase?.name]);
  useLayoutEffect(() => {
    const own = group?.members.find(({ student }) => student === id)?.place;
    if (!own || here.file || !work) return;
    const { file, cell, line, endLine } = own;
    move({ file, cell: cell?.toString(), line: line?.toString(), from: endLine?.toString() });
  }, [id, group?.id, !work]);
  useLayoutEffect(() => {
    document.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' });
  }, [id, cursor?.file, cursor?.cell, cursor?.line]);

  const notes = marking ? notesOf(marking, editing, edit) : [];
  const isPlaced = ({ place }: Note): boolean => blocks.some(({ file }) => file === place?.file);
  const groups = groupsAt(alike?.groups ?? [], id, cursor);
  const changes = work?.files.flatMap(({ changed = [] }) => changed) ?? [];
  const noted = [...notes.flatMap(({ place }) => place ?? []), ...changes];
  const toggleText = (): void => setAsText(!asText);
  const keys = bindingsOf({
    marking,
    blocks,
    stops,
    cursor,
    noted,
    groups,
    next,
    editing,
    edit,
    toggleText,
  });
  const { score, earned } = current ?? { score: null, earned: null };
  const points = score ?? earned;
  const manual = testCase?.manual ? testCase.name : undefined;
  return (
    <Viewer
      title={line(describeStudent(row))}
      about={
        <>
          <strong id="score">
            {points !== null &&
              work &&
              `${points} / ${work.result.max}${score === null ? ' so far' : ''}`}
          </strong>{' '}
          {line(aboutWork(work, current?.marker))}
        </>
      }
      kind="marking"
      keys={keys}
      steps={{
        noun: group ? 'Member' : 'Student',
        count: steps.length,
        index,
        go: (to) => open({ student: steps[to]! }, { group: group?.id }),
      }}
      tools={
        <button class="primary" onClick={() => goToNext(next)}>
          Next unmarked <kbd>n</kbd>
        </button>
      }
      banner={
        <>
          <Banners />
          {group && <GroupBanner group={group} manual={manual} />}
        </>
      }
      footer={<Footer state={now} name={manual} />}
    >
      <Pane label="Source" shows={id}>
        {!work && <Waiting error={error} />}
        {work?.files.length === 0 && <p class="quiet">No file was handed in.</p>}
        {work && (
          <Files key={id} {...{ work, blocks, cursor, place }} notes={notes.filter(isPlaced)} />
        )}
      </Pane>
      <Pane label="Rubric" shows={id}>
        {marking && (
          <>
            <Decisions marking={marking} />
            <Rubric marking={marking} editing={editing} onEdit={edit} />
            {notes.filter((note) => !isPlaced(note)).map(({ content }) => content)}
            {!group && <GroupOffers groups={groups} />}
          </>
        )}
      </Pane>
      <Pane label={group ? 'Members' : 'Feedback'} shows={group?.id ?? id} side>
        {marking && group && <Members marking={marking} group={group} />}
        {work && <Feedback html={work.feedback} />}
      </Pane>
    </Viewer>
  );
}

/** The table's order once it is sorted or filtered, and else similar work next to each other. */
function useOrder(student: string): string[] {
  const rows = useRowsAround(student);
  const { find, show, sort } = address.value;
  const similar = find || show || sort ? undefined : grouping.value?.order;
  return useMemo(
    () => (similar?.includes(student) ? similar : rows.map(({ id }) => id)),
    [rows, similar, student],
  );
}

/** Findings, marks and the box for a comment, each with its place if it has one. */
function notesOf(
  marking: Marking,
  editing: Editing | undefined,
  edit: (what?: Editing) => void,
): Note[] {
  const writing = typeof editing === 'object' && 'comment' in editing ? editing : undefined;
  const edited = marking.marks.find(({ id }) => id === writing?.comment);
  const box = (
    <CommentBox
      key={`box ${edited?.id}`}
      marking={marking}
      editing={edited}
      onClose={() => edit()}
    />
  );
  const marks = marking.marks.map((mark) => ({
    place: mark.place,
    content:
      mark === edited ? (
        box
      ) : (
        <MarkNote
          key={mark.id}
          mark={mark}
          marking={marking}
          onEdit={({ id }) => edit({ comment: id })}
        />
      ),
  }));
  const fresh = writing && !edited ? [{ place: marking.place, content: box }] : [];
  return [...findingsOf(marking.work), ...marks, ...fresh];
}

function aboutWork(work: StudentWork | undefined, marker: string | undefined): string {
  const { language, status, late } = work?.result ?? {};
  const isAbsent = status === 'missing' || status === 'ungraded';
  return [language, isAbsent && status, late && 'late', marker && `${marker}'s share`]
    .filter(Boolean)
    .join(' · ');
}

function Waiting({ error }: { error?: string }): VNode {
  const words = lost.use() ? 'This work shows when the connection is back.' : 'Loading…';
  return <p class={error ? 'bad' : 'quiet'}>{line(error ?? words)}</p>;
}

function Footer({ state, name }: { state: MarkingState; name?: string }): VNode {
  const share = shareOf(state);
  const all = share.flatMap(({ progress }) => (name !== undefined && progress[name]) || []);
  const done = all.filter((progress) => progress === 'marked').length;
  return (
    <div class="viewer-foot">
      <SaveStatus />
      <button class="plain" onClick={() => undo('undo')}>
        Undo <kbd>u</kbd>
      </button>
      {state.cases.filter(({ manual }) => manual).length > 1 && (
        <label>
          <input
            type="checkbox"
            checked={!!address.value['by-case']}
            onChange={({ currentTarget }) =>
              move({ 'by-case': currentTarget.checked ? '1' : undefined })
            }
          />{' '}
          One case at a time
        </label>
      )}
      {all.length > 0 && (
        <span class="progress" id="progress">
          <Meter share={done / all.length} />
          {done} of {all.length} marked{share !== state.students && ' in your share'}
        </span>
      )}
      <bdi class="quiet" title={line(state.sheet)}>
        as {line(state.by)}
      </bdi>
    </div>
  );
}
