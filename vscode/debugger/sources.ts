// The files of a recording, as the editor names them, and the breakpoints in them.

import { basename, relative } from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { linesOf, type Trace, type TraceStep } from '../../graders';

type Place = Pick<TraceStep, 'file' | 'cell'>;

/** A file, or one cell of a Jupyter notebook. */
interface Unit extends Place {
  path?: string;
  /** For each line that ran, one of its steps: the first of a call, if there is one. */
  ran: Map<number, TraceStep>;
  /** By whether they are in the file on disk or in the recording's copy, which the editor keeps apart. */
  breakpoints: { disk: number[]; copy: number[] };
}

const NO_CODE = /^\s*(?:[{}]?\s*$|\/\/|\/\*|\*|#|@)/;

export class Sources {
  /** The files on disk may no longer be what ran, so the recording's copies are shown. */
  isOutdated = false;
  private readonly units = new Map<string, Unit>();

  constructor(
    private readonly trace: Trace,
    paths: Record<string, string>,
  ) {
    for (const step of trace.steps.flatMap((each) => [each, ...(each.callers ?? [])])) {
      const { file, cell } = step;
      const unit = this.units.get(keyOf(step)) ?? {
        file,
        cell,
        path: cell === undefined && Object.hasOwn(paths, file) ? paths[file] : undefined,
        ran: new Map(),
        breakpoints: { disk: [], copy: [] },
      };
      this.units.set(keyOf(step), unit);
      if (step.entered || !unit.ran.has(step.line)) unit.ran.set(step.line, step);
    }
  }

  sourceOf(place: Place): DebugProtocol.Source {
    const unit = this.units.get(keyOf(place))!;
    const name = (unit.cell === undefined ? '' : `Cell ${unit.cell} of `) + basename(unit.file);
    if (unit.path && !this.isOutdated) return { name, path: unit.path };
    const sourceReference = [...this.units.values()].indexOf(unit) + 1;
    return { name, sourceReference, origin: 'as it was recorded' };
  }

  textOf(sourceReference: number): string {
    const unit = this.find({ sourceReference });
    return unit ? linesOf(this.trace, unit).join('\n') : '';
  }

  hasBreakpoint(step: TraceStep): boolean {
    const { disk, copy } = this.units.get(keyOf(step))!.breakpoints;
    return disk.includes(step.line) || copy.includes(step.line);
  }

  /** Replaces a source's breakpoints. */
  setBreakpoints(source: DebugProtocol.Source, lines: number[]): DebugProtocol.Breakpoint[] {
    const unit = this.find(source);
    const where = source.sourceReference ? 'copy' : 'disk';
    const isOutdated = where === 'disk' && this.isOutdated;
    const found = lines.map((line) => (unit && !isOutdated ? this.lineFor(unit, line) : undefined));
    if (unit) unit.breakpoints[where] = found.filter((line) => line !== undefined);
    let message = 'This line did not run in this part.';
    if (this.trace.cut) message = 'This line is in none of the steps that were kept.';
    if (isOutdated) message = 'The code has changed. Restart to record it again.';
    return found.map((line) =>
      line === undefined ? { verified: false, message } : { verified: true, line },
    );
  }

  private find({ sourceReference, path }: DebugProtocol.Source): Unit | undefined {
    const units = [...this.units.values()];
    if (sourceReference) return units[sourceReference - 1];
    return units.find((unit) => path && unit.path && relative(unit.path, path) === '');
  }

  /**
   * A breakpoint on a comment or on a function's heading moves to the code below. One on code that
   * did not run stays, since stopping further down would suggest that it did.
   */
  private lineFor(unit: Unit, line: number): number | undefined {
    const lines = linesOf(this.trace, unit);
    while (!unit.ran.has(line) && line <= lines.length && NO_CODE.test(lines[line - 1]!)) line++;
    const next = Math.min(...[...unit.ran.keys()].filter((each) => each >= line));
    const step = unit.ran.get(next);
    const heading = /([\w$]+)\s*\(/.exec(lines[line - 1] ?? '')?.[1];
    const isHeading = step?.entered && step.function.split('.').at(-1) === heading;
    return next === line || isHeading ? next : undefined;
  }
}

function keyOf({ file, cell }: Place): string {
  return `${cell}:${file}`;
}
