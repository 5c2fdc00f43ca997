import type { Result } from '../model/result';
import { printable, printableLine } from './printable';
import { detailsOf, testPointsOf, type TestPoint } from './test-points';

type Attributes = Record<string, string | number | null | undefined>;

/** One flat suite. It has no times, so that the same result always gives the same file. */
export function renderJUnit(result: Result): string {
  const { exercise, student, language, status, earned, score, max } = result;
  const points = testPointsOf(result);
  const count = (outcome: TestPoint['outcome']): number =>
    points.filter((point) => point.outcome === outcome).length;
  const totals = {
    tests: points.length,
    failures: count('failed'),
    errors: count('error'),
    skipped: count('skipped'),
  };
  const properties = Object.entries({ language, status, earned, score, max })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `      <property${attributes({ name, value })}/>`);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ name: exercise, ...totals })}>`,
    '    <properties>',
    ...properties,
    '    </properties>',
    ...points.map((point) => testCase(point, `${student.id}.${exercise}`)),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}

function testCase(point: TestPoint, classname: string): string {
  const { name, outcome, status, message, explanation } = point;
  const [place] = explanation?.trace ?? [];
  // A line of a notebook's cell is no line of its file.
  const line = place?.cell ? undefined : place?.line;
  const opening = `    <testcase${attributes({ classname, name, file: place?.file, line })}`;
  if (outcome === 'passed') return `${opening}/>`;

  const tag = outcome === 'failed' ? 'failure' : outcome;
  const details = detailsOf(point).map(
    ([label, text]) => `${label}:${text.includes('\n') ? '\n' : ' '}${text}`,
  );
  const body = escapeXml(printable([message, ...details].join('\n')));
  const child =
    outcome === 'skipped'
      ? `<skipped${attributes({ message })}/>`
      : `<${tag}${attributes({ message: message.split('\n')[0], type: status })}>${body}</${tag}>`;
  return `${opening}>\n      ${child}\n    </testcase>`;
}

function attributes(values: Attributes): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeXml(printableLine(String(value)))}"`)
    .join('');
}

/** Takes printable text, which has none of the characters that XML forbids. */
function escapeXml(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
}
