// A student's files, with marks and findings on their lines.

import type { ComponentChildren, VNode } from 'preact';
import type { Place, StudentWork, WorkCell, WorkFile } from '../../../../model/marking';
import { fellShort } from '../../../../model/full-marks';
import { writePlace } from '../../../../model/place';
import type { CaseResult } from '../../../../model/result';
import { groupBy } from '../../../../system/group-by';
import { shorten } from '../../../characters';
import { counted } from '../../../wording';
import { Comment, FileName, type LineMark, Listing } from '../../listing';
import { line, text } from '../../text';
import { address } from '../address';
import { reachMarks } from '../viewer';
import { type Block, covers, inBlock, select, stopAt } from './selection';

export interface Note {
  place?: Place;
  content: ComponentChildren;
  faint?: boolean;
}

interface Props {
  work: StudentWork;
  blocks: Block[];
  notes: Note[];
  cursor?: Place;
  place?: Place;
}

const LONGEST_FAILURE = 160;

/** What the compiler, the cases and tools say of the work. */
export function findingsOf({ result }: StudentWork): Note[] {
  return [
    ...result.compileErrors.map(({ file, cell, line, message }) => ({
      place: { file, cell, line },
      content: <Comment kind="error" title="Compile error" comment={message} />,
    })),
    ...result.cases.flatMap(failuresOf),
    ...result.cases.flatMap(({ name, parts }) =>
      parts
        .flatMap(({ findings = [] }) => findings)
        .map(({ file, cell, line, rule, message }) => ({
          place: file === undefined ? undefined : { file, cell, line },
          faint: true,
          content: <Comment kind="finding" title={rule} comment={message} by={name} />,
        })),
    ),
  ];
}

/** One note for each line at which parts of the case went wrong, where that is known. */
function failuresOf({ name, parts }: CaseResult): Note[] {
  const placed = parts.filter(
    (part) =>
      fellShort(part) && part.status !== 'not-compiled' && !part.findings && part.trace?.[0],
  );
  return groupBy(placed, ({ trace }) => writePlace(trace![0]!)).map(([first, ...others]) => {
    const { call, expected, actual, difference, message, trace } = first;
    const isValue = call && expected && actual && !difference;
    const words = isValue
      ? `${call}: expected ${expected}, actual ${actual}`
      : (message ?? first.name);
    const more = others.length > 0 ? ` (and ${counted(others.length, 'more part')})` : '';
    const comment = shorten(words.split('\n', 1)[0]!, LONGEST_FAILURE) + more;
    return {
      place: { file: trace![0]!.file, cell: trace![0]!.cell, line: trace![0]!.line },
      faint: true,
      content: <Comment kind="finding error" title={`✗ ${name}`} comment={comment} />,
    };
  });
}

export function Files(props: Props): VNode {
  const { work, blocks, notes } = props;
  const choose = (event: MouseEvent, extend: boolean): void => {
    const target = event.target as Element;
    const stop = target.closest('.line-notes') ? undefined : stopAt(target, blocks);
    if (stop) select(stop, extend ? address.value : undefined);
    if (stop && event.shiftKey) event.preventDefault();
  };
  return (
    <div
      class="files"
      onMouseDown={(event) => event.button === 0 && choose(event, event.shiftKey)}
      onMouseOver={(event) => event.buttons === 1 && choose(event, true)}
    >
      {work.files.length > 1 && (
        <nav class="file-list" aria-label="Files">
          {work.files.map(({ path }, index) => (
            <button
              class="plain"
              onClick={() =>
                document.querySelectorAll('.files .source-file')[index]!.scrollIntoView()
              }
            >
              <bdi>{line(path)}</bdi>
            </button>
          ))}
        </nav>
      )}
      {work.files.map((file) => {
        const own = blocks.filter((block) => block.file === file.path);
        const loose = notes.filter(
          ({ place }) => place?.file === file.path && !own.some((block) => inBlock(place, block)),
        );
        return (
          <div class="source-file" key={file.path}>
            <FileName file={file.path}>
              {!!file.changed?.length && <span class="tag changed">changed</span>}{' '}
              {'url' in file && (
                <a href={file.url} target="_blank" rel="noopener">
                  Open in a tab
                </a>
              )}
            </FileName>
            <Notes notes={loose} />
            {own.map((block) => (
              <BlockView {...props} file={file} block={block} />
            ))}
            {'cut' in file && <p class="quiet">The rest is too long to show here.</p>}
          </div>
        );
      })}
    </div>
  );
}

function BlockView(props: Props & { file: WorkFile; block: Block }): VNode {
  const { work, blocks, file, block, cursor, place } = props;
  const notes = props.notes.filter((note) => inBlock(note.place, block));
  const cell = file.kind === 'notebook' ? file.cells[block.cell! - 1] : undefined;
  const measured = work.result.coverage?.files.find((each) => each.file === file.path);
  const reach = reachMarks(cell ? undefined : measured);
  const markOf = (at: number | undefined): LineMark => {
    const stop = { file: block.file, cell: block.cell, line: at };
    const isChanged = file.changed?.some(
      (changed) => covers(changed, stop) || (changed.cell ?? changed.line) === undefined,
    );
    const mark = isChanged ? CHANGED : reach.get(at ?? 0);
    const chosen = [covers(place, stop) && 'chosen', covers(cursor, stop) && 'cursor'];
    return { ...mark, className: [mark?.className, ...chosen].filter(Boolean).join(' ') };
  };
  return (
    <div data-block={blocks.indexOf(block)} class={cell && 'cell-of-notebook'}>
      {cell && <span class="quiet cell-number">{block.cell}</span>}
      {block.text === undefined ? (
        <>
          <div class={`drawn ${markOf(undefined).className}`}>{drawn(cell ?? file)}</div>
          <Notes notes={notes} />
        </>
      ) : (
        <Listing
          file={cell && cell.kind !== 'code' ? '' : file.path}
          text={block.text}
          notes={notes.map(({ place, ...note }) => ({ ...place, cell: undefined, ...note }))}
          markOf={markOf}
        />
      )}
      {cell?.outputs.map((output) =>
        'image' in output ? (
          <img class="output" src={output.image} alt={`The saved output of cell ${block.cell}`} />
        ) : (
          <div class="output code">{text(output.text)}</div>
        ),
      )}
    </div>
  );
}

const CHANGED = { className: 'changed', sign: '±', meaning: 'changed since it was marked' };

function drawn(shown: WorkFile | WorkCell): VNode {
  // The server makes this HTML from Markdown, with all of the student's own HTML escaped.
  if ('html' in shown)
    return <div class="markdown" dangerouslySetInnerHTML={{ __html: shown.html! }} />;
  if (shown.kind === 'pdf')
    return (
      <iframe src={`${shown.url}#navpanes=0&view=FitH`} title={line(shown.path)} loading="lazy" />
    );
  if (shown.kind === 'image') return <img src={shown.url} alt={line(shown.path)} />;
  return (
    <p class="quiet">It cannot be shown here{'bytes' in shown && ` (${shown.bytes} bytes)`}.</p>
  );
}

function Notes({ notes }: { notes: Note[] }): VNode | null {
  if (notes.length === 0) return null;
  return <div class="line-notes">{notes.map(({ content }) => content)}</div>;
}
