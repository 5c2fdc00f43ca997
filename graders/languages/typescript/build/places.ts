import type { TraceMap } from '@jridgewell/trace-mapping';
import { lineStarts, placeOf } from './edits';

export interface Place {
  line: number;
  column: number;
}

/** From an offset in esbuild's output to a place in the source. The map is decoded on first use. */
export function sourcePlaces(code: string, map: string): (offset: number) => Place | undefined {
  let decoded: { map: TraceMap; starts: number[] } | undefined;
  return (offset) => {
    const maps = require('@jridgewell/trace-mapping') as typeof import('@jridgewell/trace-mapping');
    decoded ??= { map: new maps.TraceMap(map), starts: lineStarts(code) };
    const { line, column } = placeOf(decoded.starts, offset);
    const found = maps.originalPositionFor(decoded.map, { line, column: column - 1 });
    return found.line === null ? undefined : { line: found.line, column: found.column + 1 };
  };
}
