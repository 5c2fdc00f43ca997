// The script of report.html. It runs in the browser, and has its own tsconfig.json for that.

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeStudent } from '../../wording';
import { Comment, SourceFile } from '../listing';
import type { FileData, PairData, RosterRow, StudentData } from '../page-data';
import { line } from '../text';
import { go } from './address';
import { PairView } from './pair-view';
import { report, startReport, useRowsAround } from './report';
import { Feedback, Pane, REACH_LEGEND, reachMarks, Viewer } from './viewer';

const dataOf = <Data,>(id: string): Data =>
  JSON.parse(document.getElementById(id)?.textContent ?? 'null') as Data;
const studentAt = (index: number): StudentData =>
  dataOf<StudentData | null>(`student-${index}`) ?? dataOf('student-absent');

function Student({ row }: { row: RosterRow }): VNode {
  const rows = useRowsAround(row.id);
  const { feedback, files, remark } = studentAt(report.value.roster.rows.indexOf(row));
  const open = (index: number): void => go({ student: rows[index]!.id });
  return (
    <Viewer
      title={line(describeStudent(row))}
      about={line(
        [row.score + (row.soFar ? ' so far' : ''), row.remark].filter(Boolean).join(' · '),
      )}
      kind="student"
      steps={{ noun: 'Student', count: rows.length, index: rows.indexOf(row), go: open }}
    >
      <Pane label="Source" shows={row.id}>
        {files.some(({ reach }) => reach) && <p class="quiet">{REACH_LEGEND}</p>}
        {remark && <p class="quiet">{remark}</p>}
        {files.map(fileOf)}
      </Pane>
      <Pane label="Feedback" shows={row.id} side>
        <Feedback html={feedback} />
      </Pane>
    </Viewer>
  );
}

function fileOf({ name, text, cut, reach, summary, notes }: FileData): VNode {
  const marks = reachMarks(reach);
  const placed = notes.map((note) => ({
    ...note,
    faint: note.kind === 'finding',
    content: <Comment {...note} />,
  }));
  return (
    <SourceFile file={name} text={text} cut={cut} notes={placed} markOf={(at) => marks.get(at)}>
      {summary}
    </SourceFile>
  );
}

function Pair({ pair }: { pair: PairData }): VNode {
  const files = useMemo(() => pair.sides.map((index) => studentAt(index).files), [pair]);
  return <PairView pair={pair} files={files} />;
}

report.set(dataOf('report'));
startReport({ Student, Pair });
