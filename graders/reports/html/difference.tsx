// Marked texts. The first difference has a box around it as well as a colour.

import type { ComponentChildren, VNode } from 'preact';
import type { MarkedDiff } from '../failure-details';
import { describeAbsence, ELLIPSIS, legendOf, type MarkedText, type ShownLine } from '../marking';
import { defuseCommands } from '../printable';

export function MarkedDifference(difference: MarkedDiff): VNode {
  const { kind, expected, actual } = difference;
  const legend = legendOf(difference);
  const side = (label: string, marked: MarkedText): VNode => (
    <dl class={label.toLowerCase()}>
      <dt>{label}</dt>
      {kind === 'texts' ? (
        <dd>
          <MarkedLines {...marked} />
        </dd>
      ) : (
        <dd class="code">{contentOf(marked.lines[0]!)}</dd>
      )}
    </dl>
  );
  return (
    <>
      <div class={kind}>
        {side('Expected', expected)}
        {side('Actual', actual)}
      </div>
      <p class="quiet legend">The box marks the first difference{legend && ` ${legend}`}.</p>
    </>
  );
}

export function MarkedLines({ lines, continues }: MarkedText): VNode {
  const row = (number: number | undefined, content: ComponentChildren): VNode => (
    <>
      <span class="gutter">{number}</span>
      <span>{content}</span>
    </>
  );
  return (
    <div class="code lines">
      {lines.map((line) => row(line.absent ? undefined : line.number, contentOf(line)))}
      {continues && row(undefined, <span class="sign">{ELLIPSIS.text}</span>)}
    </div>
  );
}

function contentOf(line: ShownLine): ComponentChildren {
  if (line.absent) return <mark class="sign">{describeAbsence(line)}</mark>;
  const glyphs = line.glyphs.map((glyph, i) => ({ ...glyph, marked: i === line.mark }));
  if (line.mark === glyphs.length) glyphs.push({ text: ' ', sign: false, marked: true });
  if (line.cutBefore) glyphs.unshift({ ...ELLIPSIS, marked: false });
  if (line.cutAfter) glyphs.push({ ...ELLIPSIS, marked: false });

  const runs: typeof glyphs = [];
  for (const glyph of glyphs) {
    const last = runs.at(-1);
    if (last?.sign === glyph.sign && last.marked === glyph.marked) last.text += glyph.text;
    else runs.push(glyph);
  }
  return runs.map(({ text, sign, marked }) => {
    const content = sign ? <span class="sign">{text}</span> : defuseCommands(text);
    return marked ? <mark>{content}</mark> : content;
  });
}
