// The page of `katabook coverage`: each file, with what the cases reached marked on its lines.

import type { VNode } from 'preact';
import type { ShownSource } from '../../model/class';
import { type Count, type Counts, percentOf } from '../../model/coverage';
import { type CoverageView, notesOnCoverage } from '../coverage-view';
import { reachOf } from './entries';
import { SourceFile } from './listing';
import { Head, line, renderPage, text } from './page';
import { REACH_LEGEND, reachMarks } from './reach';

type Measured = CoverageView & { files: ShownSource[] };

export function renderCoveragePage(all: Measured[]): string {
  const title = `Coverage of ${all.length === 1 ? all[0]!.title : 'the references'}`;
  const body = (
    <>
      <h1>{line(title)}</h1>
      {all.map((measured, index) => (
        <section>
          {all.length > 1 && <h2>{line(measured.title)}</h2>}
          <Summary measured={measured} id={`file-${index}`} />
        </section>
      ))}
      <h2>Source</h2>
      <p class="quiet">{REACH_LEGEND}</p>
      {all.map((measured, index) => (
        <section>
          {all.length > 1 && <h3>{line(measured.title)}</h3>}
          {Listings(measured, `file-${index}`)}
        </section>
      ))}
    </>
  );
  return [...renderPage(title, ['listing.css', 'coverage.css'], body)].join('');
}

function Summary({ measured, id }: { measured: Measured; id: string }): VNode {
  const { coverage } = measured;
  const notes = notesOnCoverage(measured);
  if (coverage.hidden) notes.push('Hidden parts are counted, so this page is not for students.');
  return (
    <>
      {notes.length > 0 && <p class="notice prose">{notes.map(text).join('\n')}</p>}
      <table>
        <Head labels={['File', 'Lines', 'Branches', 'Functions']} numbersFrom={1} />
        <tbody>
          {coverage.files.map((file, at) =>
            Row(<a href={`#${id}-${at}`}>{line(file.file)}</a>, file),
          )}
          {coverage.files.length > 1 && Row(<strong>Total</strong>, coverage)}
        </tbody>
      </table>
    </>
  );
}

function Row(name: VNode, { lines, branches, functions }: Counts): VNode {
  const cellOf = (count: Count): VNode => (
    <td class="number">
      {count.total === 0 ? '-' : `${count.covered}/${count.total}`}{' '}
      <span class="quiet percent">{count.total > 0 && `${percentOf(count)}%`}</span>
    </td>
  );
  return (
    <tr>
      <th scope="row">{name}</th>
      {[lines, branches, functions].map(cellOf)}
    </tr>
  );
}

function Listings({ coverage, files }: Measured, id: string): VNode[] {
  return coverage.files.map((measured, at) => {
    const { reach, summary } = reachOf(measured);
    const marks = reachMarks(reach);
    return (
      <div id={`${id}-${at}`}>
        <SourceFile file={measured.file} text={files[at]!.text} markOf={(line) => marks.get(line)}>
          {summary}
        </SourceFile>
      </div>
    );
  });
}
