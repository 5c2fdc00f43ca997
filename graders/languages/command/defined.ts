// A language that exercise.yaml defines by a build and a run command.

import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { RuntimeMissing } from '../../model/errors';
import {
  type BinaryFile,
  type Commands,
  dataOf,
  type LanguageSetup,
  namedFiles,
} from '../../model/exercise';
import type { CompileError } from '../../model/result';
import type { Files, SourceFile } from '../../model/submission';
import type { Sandbox } from '../../sandbox/sandbox';
import { commandLine } from '../../system/command-line';
import { filesOf } from '../files';
import type { Toolchain } from '../language';
import { errorAt, errorsIn, notCompiled } from './compile-errors';
import { type BuiltProgram, type ProgramFile, pathNamed, type ProgramTable } from './program';
import { toolchainWith } from './toolchain';
import { type ToolAccess, accessTo, findTool, programsIn, requireShell } from '../tools';
import { buildFault, BuildShell } from './build-shell';

const LINKER_ERROR = /undefined (reference|symbol)|multiple definition|duplicate symbol/i;

type BuildResult = { files: ProgramFile[] } | { errors: CompileError[] };

export async function openDefined(
  name: string,
  commands: Commands,
  sandbox: Sandbox,
): Promise<Toolchain> {
  requireShell(name);
  const tools = [commands.build ?? '', commands.run].flatMap(programsIn).map((word) => {
    const tool = findTool(word);
    if (tool) return tool;
    throw new RuntimeMissing(
      `${word} was not found, and exercise.yaml names it for ${name}. Install it so that it is on the PATH, or write its whole path there.`,
    );
  });
  const access = accessTo(tools);
  const [executable = '/bin/sh'] = tools;
  return toolchainWith({
    version: await versionOf(executable, sandbox, access),
    executable,
    access,
    build: (files, setup) => build(commands, files, setup, sandbox, access),
  });
}

/** The tool's version, for the cache key. One that prints none is identified by its file's date. */
async function versionOf(tool: string, sandbox: Sandbox, access: ToolAccess): Promise<string> {
  const { ok, output } = await BuildShell.use(sandbox, access, [], (shell) =>
    shell.run([tool, '--version']),
  ).catch((error: Error) => ({ ok: false, output: error.message }));
  const line = output.split('\n').find((text) => /\d/.test(text));
  if (ok && line) return line.trim().slice(0, 100);

  const worksOutside = await new Promise((resolve) =>
    execFile(tool, ['--version'], { timeout: 10_000 }, (error) => resolve(!error)).stdin?.end(),
  );
  if (ok || !worksOutside) return `${basename(tool)} of ${statSync(tool).mtime.toISOString()}`;
  throw new RuntimeMissing(
    `${tool} does not work in the sandbox, which hides home folders from it. If it is a version manager's launcher, put the real program's folder first on the PATH. It said: ${output.trim().slice(0, 300)}`,
  );
}

async function build(
  commands: Commands,
  { sources, data }: Files,
  setup: LanguageSetup,
  sandbox: Sandbox,
  access: ToolAccess,
): Promise<BuiltProgram> {
  const paths = sources.map(({ path }) => path);
  const files = [...filesOf(sources), ...data];
  // Data is left to the engine, which lays a case's inputs over it. The exercise's scripts are not,
  // since they must stay executable.
  const known = [...namedFiles(setup), ...dataOf(setup).supplied.map(({ path }) => path)];
  const plainData = new Map(
    data
      .map(toProgramFile)
      .filter(({ path, executable }) => !executable || !known.includes(path))
      .map(({ path, base64 }) => [path, base64]),
  );
  const isProgram = ({ path, base64 }: ProgramFile): boolean => plainData.get(path) !== base64;
  const fill = (command: string, main: string): string =>
    command.replace(/(["']?)(?<!\$)\{(main|files)\}\1/g, (_, _quote, name) => {
      const meant =
        name === 'main' ? [main] : paths.filter((path) => extname(path) === extname(main));
      // Prefix `./` to a name that a tool would read as an option.
      return commandLine(meant.map((path) => (/^[-+@]/.test(path) ? `./${path}` : path)));
    });

  const builds = new Map<string, BuildResult>();
  const entryFor = async (main: string): Promise<ProgramTable['entries'][string]> => {
    const command = fill(commands.build ?? '', main);
    const built =
      builds.get(command) ??
      (command === ''
        ? { files: files.map(toProgramFile).filter(isProgram) }
        : await BuildShell.use(sandbox, access, files, async (shell) => {
            const { ok, output } = await shell.run(command);
            if (ok) return { files: (await shell.takeAll()).filter(isProgram) };
            return { errors: compileErrorsOf(output, main, sources, setup) };
          }));
    builds.set(command, built);
    if ('errors' in built) return notCompiled(built.errors);
    return { files: built.files, start: { shell: fill(commands.run, main) } };
  };

  const program: ProgramTable = { entries: {}, sources: paths };
  if (`${commands.build} ${commands.run}`.includes('{main}')) {
    const mains = (setup.programs ?? []).flatMap((name) => pathNamed(name, paths) ?? []);
    for (const main of new Set(mains)) program.entries[main] = await entryFor(main);
  } else {
    program.sole = await entryFor(paths[0] ?? '');
  }
  const errors = [...builds.values()].flatMap((built) => ('errors' in built ? built.errors : []));
  return { program, notes: [], errors };
}

/** Finds the compile errors. A failure that names no submitted file is a GraderFault. */
function compileErrorsOf(
  output: string,
  main: string,
  sources: SourceFile[],
  setup: LanguageSetup,
): CompileError[] {
  const errors = errorsIn(output, sources);
  if (errors.length > 0) return errors;
  const names = [...setup.files, ...sources.map(({ path }) => path)];
  const line = output
    .split('\n')
    .find(
      (text) =>
        LINKER_ERROR.test(text) ||
        (/\b(error|no such file|no rule)\b/i.test(text) &&
          names.some((name) => text.includes(name))),
    );
  if (line === undefined) throw buildFault(output);
  return [errorAt({ file: main, line: 1 }, line.replace(/^.*\(\.text\S*\): /, '').trim(), [])];
}

function toProgramFile({ path, bytes }: BinaryFile): ProgramFile {
  const buffer = Buffer.from(bytes);
  return {
    path,
    base64: buffer.toString('base64'),
    executable: buffer.toString('utf8', 0, 2) === '#!',
  };
}
