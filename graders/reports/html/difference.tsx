// Marked texts. The first difference has a box around it as well as a colour.

import type { ComponentChildren, VNode } from 'preact';
import type { MarkedDiff } from '../failure-details';
import type { Glyph, ShownLine } from '../marking';
import { defuseCommands } from '../printable';

export function MarkedDifference({ kind, expected, actual, legend }: MarkedDiff): VNode {
  const side = (label: string, lines: ShownLine[]): VNode => (
    <dl class={label.toLowerCase()}>
      <dt>{label}</dt>
      {kind === 'texts' ? (
        <dd>
          <MarkedLines lines={lines} />
        </dd>
      ) : (
        <dd class="code">{contentOf(lines[0]!)}</dd>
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

export function MarkedLines({ lines }: { lines: ShownLine[] }): VNode {
  return (
    <div class="code lines">
      {lines.map((line) => [
        <span class="gutter">{line.number}</span>,
        <span>{contentOf(line)}</span>,
      ])}
    </div>
  );
}

function contentOf({ glyphs }: ShownLine): ComponentChildren {
  const runs: Glyph[] = [];
  for (const glyph of glyphs) {
    const last = runs.at(-1);
    if (last && last.sign === glyph.sign && last.marked === glyph.marked) last.text += glyph.text;
    else runs.push({ ...glyph });
  }
  return runs.map(({ text, sign, marked }) => {
    const content = sign ? <span class="sign">{text}</span> : defuseCommands(text);
    return marked ? <mark>{content || ' '}</mark> : content;
  });
}
