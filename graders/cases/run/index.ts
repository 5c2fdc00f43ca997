import { findText } from '../../compare/text';
import { hashOf } from '../../system/hash';
import { withoutExtension } from '../../model/paths';
import type { Explanation } from '../../model/result';
import { describeThrown } from '../../runtime/protocol/faults';
import type { RunningProgram } from '../../runtime/worker/program';
import { joinSentences } from '../common/failures';
import { explainMismatch, explainNotUtf8 } from '../common/goldens';
import { STREAM_ROLES, wrongStream } from '../common/streams';
import type { CaseKind, PartContext } from '../kind';
import { endsWaiting, keys, read, type RunSpec } from './spec';

/** A whole program, with its input and output. */
export const run: CaseKind<RunSpec> = {
  key: 'run',
  keys,
  roles: {
    run: 'setting',
    args: 'input',
    dialog: 'answer',
    writes: 'answer',
    exitCode: 'setting',
    ...STREAM_ROLES,
  },
  needs: 'programs',
  read,
  parts: (_, name) => [{ name }],
  outputs: ({ writes }) => writes.map(({ path }) => path),

  judge(spec, part) {
    const program = part.session.start(programName(spec, part), {
      args: spec.args,
      input: spec.stdin,
      unattended: spec.dialog.length === 0,
      mayThrow: spec.exitCode !== 0,
    });
    const failure = converse(spec, program, part);
    if (failure) return { status: 'failed', ...failure };
    const isLeftWaiting = endsWaiting(spec.dialog);
    if (!isLeftWaiting) program.endInput();

    const wrong =
      wrongStream('stdout', spec, part) ??
      wrongStream('stderr', spec, part) ??
      wrongFiles(spec, part);
    const exit = isLeftWaiting ? undefined : wrongExit(spec, program);
    if (!wrong && !exit) return { status: 'passed' };
    const status = exit && spec.exitCode === 0 ? 'exited' : 'failed';
    return {
      status,
      ...wrong,
      message: joinSentences(exit, wrong?.message),
      trace: program.thrown?.trace,
    };
  },
};

/** A case may name a file, which a student may have handed in with another of its language's extensions. */
function programName({ program }: RunSpec, { language, subject }: PartContext): string {
  const name = program[language.id] as string;
  if (!language.extensions.some((extension) => name.endsWith(extension))) return name;
  return (
    subject.sources.find(({ path }) => withoutExtension(path) === withoutExtension(name))?.path ??
    name
  );
}

function converse(
  spec: RunSpec,
  program: RunningProgram,
  { language }: PartContext,
): Explanation | undefined {
  // Only what is printed after an input can answer it: a number in the prompt does not.
  let unread = program.read();
  let since = 'Before any input';
  for (const step of spec.dialog) {
    if ('send' in step) {
      program.send(step.send);
      unread = program.read();
      since = `After the input ${JSON.stringify(step.send)}`;
      continue;
    }
    if ('waits' in step) {
      if (program.waiting === step.waits) continue;
      const what = step.waits
        ? 'ended, but it should have asked for input'
        : 'asked for more input, but it should have ended';
      return { message: `${since}, your program ${what}.` };
    }
    const find = (): number[] =>
      step.expect.flatMap((text) => findText(text, unread, spec.compare) ?? []);
    // A program that reads all of its input before it answers is waiting for the end of it.
    const isLastInput =
      !endsWaiting(spec.dialog) &&
      spec.dialog.slice(spec.dialog.indexOf(step)).every((later) => 'expect' in later);
    if (find().length === 0 && isLastInput && program.waiting) {
      program.endInput();
      unread += program.read();
    }
    const ends = find();
    if (ends.length === 0) {
      const options = { ...spec.compare, contains: true };
      const mismatch = explainMismatch(step.expect, unread, options, language);
      const what = `${since}, your program did not print what was expected`;
      return { ...mismatch, message: joinSentences(what, mismatch?.message) };
    }
    unread = unread.slice(Math.min(...ends));
  }
  return undefined;
}

function wrongFiles(spec: RunSpec, { session, language }: PartContext): Explanation | undefined {
  for (const { path, goldens, verbatim } of spec.writes) {
    const bytes = session.conversation.readFile(path);
    if (!bytes) return { message: `Your program did not write the file ${path}.` };
    if (verbatim?.includes(hashOf(bytes))) continue;
    const unreadable = explainNotUtf8(path, bytes);
    if (unreadable) return unreadable;
    const text = Buffer.from(bytes).toString();
    const mismatch = explainMismatch(goldens, text, spec.compare, language);
    if (!mismatch) continue;
    const message =
      text === ''
        ? `The file ${path} is empty. If your program writes to it, check that it closes it too.`
        : joinSentences(`The file ${path} differs`, mismatch.message);
    return { ...mismatch, message };
  }
  return undefined;
}

function wrongExit(
  { exitCode: wanted }: RunSpec,
  { exitCode, thrown }: RunningProgram,
): string | undefined {
  if (wanted === 'nonzero' ? exitCode !== 0 : exitCode === wanted) return undefined;
  const how = thrown ? `threw ${describeThrown(thrown)} and ended` : 'ended';
  const should = wanted === 'nonzero' ? 'one other than 0' : wanted;
  return `Your program ${how} with exit code ${exitCode}; it should be ${should}.`;
}
