import type { CompileError } from '../../../../model/result';
import type { JavaProgram } from '..';
import type { Problem } from '../compiler-process';
import { STAND_IN_PACKAGE } from '../packaging';
import { unknownName } from '../repair/causes';
import { LINE_BREAK } from '../source/tokens';
import { CLASS_PREFIX, VALUE } from './translation';
import type { Unit } from './unit';

const MAX_ERRORS = 20;
const MAX_SHOWN = 2000;
const OUR_CLASS = String.raw`(?:[\w$]+\.)*${CLASS_PREFIX.replace('$', '\\$')}[\d_]+`;

/** The compiler's complaints in the cell's own terms, with no trace of the classes made around it. */
export function describeProblems(
  problems: Problem[],
  units: Unit[],
  name: string,
  source: string,
  program: JavaProgram,
): CompileError[] {
  const placed = problems.map((problem) => {
    const unit = units.find(({ path }) => path === problem.file);
    const isEcho = unit?.isInHeader(problem.offset) ?? true;
    return { problem, offset: unit?.origin(problem.offset) ?? 0, isEcho };
  });
  const own = placed.filter(({ isEcho }) => !isEcho);
  const lines = source.split(LINE_BREAK);
  return (own.length > 0 ? own : placed)
    .sort((a, b) => a.offset - b.offset)
    .filter(({ offset }, index, all) => offset !== all[index - 1]?.offset)
    .slice(0, MAX_ERRORS)
    .map(({ problem, offset }) => {
      const before = source.slice(0, offset).split(LINE_BREAK);
      return {
        file: name,
        line: before.length,
        column: before.at(-1)!.length + 1,
        message: (causeInSubmission(problem, program) ?? plain(problem)).slice(0, MAX_SHOWN),
        source: lines[before.length - 1]!.slice(0, MAX_SHOWN),
      };
    });
}

/** A name may be missing only because the student's declaration of it does not compile. */
function causeInSubmission(
  { code, message }: Problem,
  { lost, errors }: JavaProgram,
): string | undefined {
  const name = code === 'lost.field' ? message : unknownName(message);
  const place = /location: .*?([^\s.]+)$/.exec(message)?.[1];
  const cause = lost.find(({ owner, member }) =>
    member === undefined ? owner === name || owner === place : member === name,
  );
  return cause && errors[cause.error]?.message;
}

function plain({ message }: Problem): string {
  return message
    .replace(new RegExp(String.raw`\n *location: class ${OUR_CLASS}$`), '')
    .replace(new RegExp(String.raw`${OUR_CLASS}\.`, 'g'), '')
    .replace(new RegExp(`(class )?${OUR_CLASS}`, 'g'), 'the notebook')
    .replaceAll(`${STAND_IN_PACKAGE}.`, '')
    .replaceAll(` ${VALUE}`, '');
}
