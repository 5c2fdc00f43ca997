import type { ReportedTest, TestFormat } from './format';

const TEST_LINE = /^( *)(not )?ok(?: +(\d+))?(?:\s+-)?(?:\s+(.*))?$/;
const PLAN = /^1\.\.\d+/m;
const DIRECTIVE = /(?:^|\s)#\s*(skip|todo|time=)(.*)/i;
/** These differ from run to run, and the same work must give the same result. */
const TIMING = /^\s*(#\s*)?duration_ms\b/;

interface TestLine {
  indent: number;
  /** The descriptions of the tests around it, then its own. */
  path: string[];
  test: Omit<ReportedTest, 'key' | 'name'>;
  details: string[];
}

export const tap: TestFormat = {
  isStreamed: true,
  read(text) {
    const lines = testLinesIn(text);
    if (lines.length === 0 && !PLAN.test(text)) return undefined;
    const tests = lines.map(({ path, test, details }) => {
      const name = path.join(' > ');
      return { ...test, key: name, name, message: details.join('\n').trim() };
    });
    return { tests };
  },
};

function testLinesIn(text: string): TestLine[] {
  const found: TestLine[] = [];
  let topLevel = 0;
  let blockIndent: number | undefined;
  let latest: TestLine | undefined;
  for (const line of text.split(/\r?\n/).map((one) => one.trimEnd())) {
    const indent = line.search(/\S|$/);
    // A YAML block may quote anything, a test line included.
    if (blockIndent !== undefined && (line === '' || indent >= blockIndent)) {
      if (indent === blockIndent && line.trim() === '...') blockIndent = undefined;
      else if (!TIMING.test(line)) latest?.details.push(line.slice(blockIndent));
      continue;
    }
    blockIndent = undefined;
    if (line.startsWith('Bail out!')) break;

    const match = TEST_LINE.exec(line);
    if (match) {
      latest = testLineOf(match, indent === 0 ? ++topLevel : undefined);
      adoptSubtests(latest, found);
      found.push(latest);
    } else if (latest && indent > latest.indent && line.trim() === '---') {
      blockIndent = indent;
    } else if (/^\s*#(?! Subtest)/.test(line)) {
      latest?.details.push(line.replace(/^\s*# ?/, ''));
    } else {
      latest = undefined;
    }
  }
  return found;
}

function testLineOf(match: RegExpExecArray, place: number | undefined): TestLine {
  const [, spaces = '', not, written, rest = ''] = match;
  const directive = DIRECTIVE.exec(rest);
  const description = rest
    .slice(0, directive?.index)
    .trim()
    .replace(/\\([#\\])/g, '$1');
  const isOff = /^(skip|todo)/i.test(directive?.[1] ?? '');
  const number = written ?? place?.toString();
  return {
    indent: spaces.length,
    path: [description || `Test ${number ?? ''}`.trim()],
    test: {
      outcome: isOff ? 'skipped' : not ? 'failed' : 'passed',
      ...(place !== undefined && written !== undefined && { number }),
    },
    details: isOff ? [directive?.[0].trim() ?? ''] : [],
  };
}

/** Subtests are indented, and come before the line that sums them up. */
function adoptSubtests(parent: TestLine, earlier: TestLine[]): void {
  const children = earlier.slice(
    earlier.findLastIndex(({ indent }) => indent <= parent.indent) + 1,
  );
  for (const child of children) child.path.unshift(...parent.path);
  if (children.length > 0) parent.test.isSummary = true;
}
