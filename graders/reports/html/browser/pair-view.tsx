// Two students' code beside each other, with the matching passages numbered.

import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { describeStudent } from '../../wording';
import { type LineMark, SourceFile } from '../listing';
import { type FileData, hrefTo, type PairData } from '../page-data';
import { line } from '../text';
import { address, move } from './address';
import { report } from './report';
import { Pane, Viewer } from './viewer';

type Files = Pick<FileData, 'name' | 'text' | 'cut'>[];

export function PairView({ pair, files }: { pair: PairData; files: Files[] }): VNode {
  const { title, sides, passages } = pair;
  const current = Math.min(passages.length, Number(address.use().match) || 1) - 1;
  useLayoutEffect(() => {
    for (const pane of document.querySelectorAll('.pane')) {
      const row = pane.querySelector<HTMLElement>('.current');
      if (row) pane.scrollTop = row.offsetTop - pane.clientHeight / 5;
    }
  }, [current, files]);

  const markOf = (side: number, name: string, at: number): LineMark | undefined => {
    const has = (passage: PairData['passages'][number] | undefined): boolean => {
      const { file, line = 0, endLine = 0 } = passage?.[side] ?? {};
      return file === name && line <= at && at <= endLine;
    };
    const index = has(passages[current]) ? current : passages.findIndex(has);
    const className = index === current ? 'alike current' : 'alike';
    return index < 0
      ? undefined
      : { className, sign: `${index + 1}`, meaning: `match ${index + 1}` };
  };
  const go = (index: number): void => move({ match: `${index + 1}` });
  return (
    <Viewer
      title={title}
      kind="pair"
      steps={{ noun: 'Match', count: passages.length, index: current, go }}
    >
      {sides.map((index, side) => {
        const student = report.value.roster.rows[index]!;
        const name = line(describeStudent(student));
        return (
          <Pane label={name} shows={student.id}>
            <h3 class="pane-name">
              <a href={hrefTo({ student: student.id })}>{name}</a>
            </h3>
            {files[side]!.map(({ name, text, cut }) => (
              <SourceFile
                file={name}
                text={text}
                cut={cut}
                markOf={(at) => markOf(side, name, at)}
              />
            ))}
          </Pane>
        );
      })}
    </Viewer>
  );
}
