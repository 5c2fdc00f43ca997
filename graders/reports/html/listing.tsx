// A highlighted source file, with notes under its lines. It needs listing.css, and no script.

import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { cellsOf } from '../../model/cells';
import { defuseCommands, spellOutUnseen } from '../printable';
import { highlight } from './highlight';
import { line, text } from './text';

export interface LineNote {
  /** In the text of a whole notebook, `line` counts within this cell. */
  cell?: number;
  /** A note without one, or on a line that the text lacks, stands above the code. */
  line?: number;
  endLine?: number;
  content: ComponentChildren;
  /** It does not tint its lines. */
  faint?: boolean;
}

/** Every mark has a sign as well as a colour. */
export interface LineMark {
  className: string;
  sign?: string;
  meaning?: string;
}

export interface ListingProps {
  /** Its extension chooses the highlighting. */
  file: string;
  text: string;
  notes?: LineNote[];
  markOf?(line: number): LineMark | undefined;
}

export function Listing({ file, text, notes = [], markOf }: ListingProps): VNode {
  const { rows, cells } = useMemo(() => rowsOf(file, text), [file, text]);
  const under = new Map<number, ComponentChildren[]>();
  const noted = new Set<number>();
  for (const { cell, line, endLine = line, content, faint } of notes) {
    const offset = cells.find(({ number }) => number === cell)?.heading ?? 0;
    const first = offset + (line ?? 0);
    const last = first > rows.length ? 0 : Math.min(rows.length, offset + (endLine ?? 0));
    for (let each = first; each <= last && !faint; each++) noted.add(each);
    under.set(last, [...(under.get(last) ?? []), content]);
  }
  const notesAt = (at: number): ComponentChildren =>
    under.has(at) && (
      <div class="line-notes" key={`notes ${at}`}>
        {under.get(at)}
      </div>
    );
  return (
    <div class="code listing">
      {notesAt(0)}
      {rows.flatMap(({ number, code }, index) => {
        const mark = markOf?.(index + 1);
        const classes = ['row', noted.has(index + 1) && 'noted', mark?.className].filter(Boolean);
        return [
          <div class={classes.join(' ')} title={mark?.meaning} data-line={index + 1} key={index}>
            {number}
            <span class="line-sign">{mark?.sign}</span>
            {code}
          </div>,
          notesAt(index + 1),
        ];
      })}
    </div>
  );
}

/** A file under its name. `children` stand beside the name. */
export function SourceFile(
  props: ListingProps & { cut?: boolean; children?: ComponentChildren },
): VNode {
  return (
    <div class="source-file">
      <FileName file={props.file}>{props.children}</FileName>
      <Listing {...props} />
      {props.cut && <p class="quiet">The rest is too long to show here.</p>}
    </div>
  );
}

export function FileName(props: { file: string; children?: ComponentChildren }): VNode {
  return (
    <h4 class="file">
      <bdi>{line(props.file)}</bdi>
      <span class="quiet">{props.children}</span>
    </h4>
  );
}

export interface CommentProps {
  /** A rubric item, or a tool's rule. */
  title?: string;
  /** What it adds or takes off. */
  points?: number;
  says?: string;
  comment?: string;
  /** The marker, or the tool's case. */
  by?: string;
  /** Further classes, such as `finding`. */
  kind?: string;
  children?: ComponentChildren;
}

/** What a marker or a tool says. Its texts may be untrusted. */
export function Comment(props: CommentProps): VNode {
  const { title, points, says, comment, by, kind = '', children } = props;
  return (
    <div class={`comment ${kind}`}>
      <div>
        {points !== undefined && <Points points={points} />}
        {title && <strong>{line(title)} </strong>}
        {says && <span class="quiet prose">{text(says)} </span>}
        {comment && <span class="prose">{text(comment)}</span>}
      </div>
      {by && <bdi class="quiet by">{line(by)}</bdi>}
      {children}
    </div>
  );
}

export function Points({ points }: { points: number }): VNode {
  const tone = points < 0 ? 'bad' : points > 0 ? 'good' : 'quiet';
  return <span class={`points ${tone}`}>{points < 0 ? `−${-points}` : `+${points}`} </span>;
}

function rowsOf(
  file: string,
  source: string,
): { rows: { number: VNode; code: VNode }[]; cells: ReturnType<typeof cellsOf> } {
  const plain = source.replace(/\r\n?/g, '\n').replace(/\n$/, '').replaceAll('\t', '    ');
  const cells = cellsOf(plain);
  const headings = new Set(cells.map(({ heading }) => heading));
  // Invisible and bidirectional characters could disguise the code.
  const legible = /[^\n -~]/.test(plain) ? spellOutUnseen(plain) : plain;
  let number = 0;
  const rows = highlight(file, legible).map((tokens, index) => {
    number = headings.has(index + 1) ? 0 : number + 1;
    const code = tokens.map(({ text, scope }) => {
      const shown = text.includes('##') ? defuseCommands(text) : text;
      return scope ? <span class={scope}>{shown}</span> : shown;
    });
    return {
      number: <span class="line-number">{number || ''}</span>,
      code: <span class="line-text">{code}</span>,
    };
  });
  return { rows, cells };
}
