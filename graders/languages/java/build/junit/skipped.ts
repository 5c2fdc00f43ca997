import type { SourceFile } from '../../../../model/submission';
import { applyEdits, type Edit, replace } from '../source/edits';
import type { Token } from '../source/tokens';
import { readUnit } from '../source/unit-reader';

const SWITCHES_OFF = /^@(org\.junit\.)?Ignore$|^@(org\.junit\.jupiter\.api\.)?Disabled$/;

/** Where the case asks for it, the course's files without `@Disabled` and `@Ignore`. JUnit 4 has no setting for that. */
export function switchOnSkipped(sources: SourceFile[]): SourceFile[] {
  if (!sources.some(({ runsSkipped }) => runsSkipped)) return sources;
  return sources.map((source) => {
    if (source.origin !== 'course') return source;
    const { tokens } = readUnit(source.text);
    const edits = tokens.flatMap((_, start) => removal(tokens, start));
    return { ...source, text: applyEdits(source.text, edits).text };
  });
}

function removal(tokens: Token[], start: number): Edit[] {
  if (tokens[start]?.text !== '@') return [];
  let end = start + 2;
  while (tokens[end]?.text === '.') end += 2;
  const name = tokens.slice(start, end).map(({ text }) => text);
  if (!SWITCHES_OFF.test(name.join(''))) return [];
  for (let depth = 0; tokens[end] && (depth > 0 || tokens[end]?.text === '('); end++)
    depth += Number(tokens[end]?.text === '(') - Number(tokens[end]?.text === ')');
  return [replace(tokens.slice(start, end), '')];
}
