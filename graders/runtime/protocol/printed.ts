// How much of what the code printed a failure keeps.

/** For each end of a long text. */
const KEPT = { lines: 12, characters: 800 };

/** The start and the end of a long text, and a short one whole. Undefined for nothing. */
export function keptOf(printed: string): string | undefined {
  const start = startOf(printed);
  const rest = printed.slice(start.length);
  const end = rest
    .slice(-KEPT.characters)
    .replace(/^[\udc00-\udfff]/, '')
    .split(/(?<=\n)/)
    .slice(-KEPT.lines)
    .join('');
  return (end === rest ? printed : `${withGap(start)}\n${end}`) || undefined;
}

/** For code that was stopped, since how far it got differs from run to run. */
export function keptOfUnfinished(printed: string): string {
  const start = startOf(printed);
  return start === printed ? printed : withGap(start);
}

function startOf(text: string): string {
  const head = text.slice(0, KEPT.characters).replace(/[\ud800-\udbff]$/, '');
  return head.split(/(?<=\n)/, KEPT.lines).join('');
}

function withGap(start: string): string {
  return `${start.replace(/\n$/, '')}\n…`;
}
