import type { CoverageMap, Span } from '../../../../model/coverage';
import { emptyMap } from '../../../unreachable';
import { LINE_BREAK } from '../source/tokens';
import type { Range, Site } from './site';

/** Istanbul's map of sites that are in the order of their counters. */
export function mapOf(path: string, sites: Site[], text: string): CoverageMap {
  const place = placer(text);
  const span = ({ start, end }: Range): Span => ({ start: place(start), end: place(end) });
  const map = emptyMap(path);
  const next = { statement: 0, function: 0, branch: 0 };
  const names = new Set<string>();
  for (const site of sites) {
    const id = next[site.kind]++;
    const loc = span(site);
    if (site.kind === 'statement') {
      map.statementMap[id] = loc;
      map.s[id] = 0;
    } else if (site.kind === 'function') {
      const decl = span(nameIn(site, text));
      // LCOV tells functions apart by name alone.
      const plain = site.name || `(anonymous_${id})`;
      const name = names.has(plain) ? `${plain}_${id}` : plain;
      names.add(name);
      map.fnMap[id] = { name, decl, loc, line: decl.start.line };
      map.f[id] = 0;
    } else {
      const locations = site.arms.map(span);
      map.branchMap[id] = { type: site.name, loc, locations, line: loc.start.line };
      map.b[id] = locations.map(() => 0);
    }
  }
  return map;
}

function nameIn({ name, start, end }: Site, text: string): Range {
  const pattern = new RegExp(String.raw`(?<![\w$@])${name.replaceAll('$', '\\$')}\s*[({]`);
  const at = name ? text.slice(start, end).search(pattern) : -1;
  return at < 0 ? { start, end: start + 1 } : { start: start + at, end: start + at + name.length };
}

function placer(text: string): (offset: number) => Span['start'] {
  const starts = [0, ...[...text.matchAll(LINE_BREAK)].map((one) => one.index + one[0].length)];
  return (offset) => {
    const index = starts.findLastIndex((start) => start <= offset);
    return { line: index + 1, column: offset - starts[index]! };
  };
}
