// What a `tool` case's command needs of the machine: runtimes, the exercise's packages, and other programs.

import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { LanguageSetup } from '../model/exercise';
import { isProgram } from '../system/programs';
import { remembered } from '../system/remembered';
import { LANGUAGES } from '.';
import type { Language, RuntimeAccess, Toolchain } from './language';
import { accessTo, findTool, programsIn, requireShell } from './tools';

export type CommandAccess = Required<RuntimeAccess>;

interface Setting {
  language: Language;
  setup: LanguageSetup;
  toolchain: Toolchain;
}

const known = new WeakMap<LanguageSetup, Map<Language, Promise<RuntimeAccess>>>();

export function shellPath(): string {
  requireShell('a tool case');
  return realpathSync('/bin/sh');
}

export async function commandAccess(command: string, setting: Setting): Promise<CommandAccess> {
  const { language, setup, toolchain } = setting;
  const { installed } = setup;
  const words = command.split(/[^\w.+-]+/);
  const languages = LANGUAGES.filter(
    (one) => one === language || one.runtime?.commands.some((name) => words.includes(name)),
  );
  const runtimes = await Promise.all(languages.map((one) => runtimeOf(one, setting)));
  const merged = <Key extends 'programs' | 'links' | 'env'>(key: Key): CommandAccess[Key] =>
    Object.assign({}, ...runtimes.map((runtime) => runtime[key]));

  const tools = [
    ...machineProgramsIn(command, setup),
    ...(language.runtime ? [] : [toolchain.executable]),
  ];
  const folders = [installed?.bin ?? [], tools.map((tool) => dirname(tool)), dirname(shellPath())];
  const path = [...folders.flat(), '/usr/bin', '/bin', '/usr/local/bin'];
  return {
    programs: merged('programs'),
    links: merged('links'),
    env: { ...installed?.env, ...merged('env'), PATH: [...new Set(path)].join(delimiter) },
    readable: [
      ...runtimes.flatMap(({ readable }) => readable),
      ...(installed?.readable ?? []),
      ...accessTo([...tools, ...tools.flatMap(interpreterOf)]).readable,
    ],
  };
}

/** It changes when one of the machine's programs that the command starts is replaced. */
export function stampOfPrograms(command: string, setup: LanguageSetup): unknown {
  return machineProgramsIn(command, setup).map((path) => {
    const { size, mtimeMs } = statSync(path);
    return [path, size, mtimeMs];
  });
}

function machineProgramsIn(command: string, { installed }: LanguageSetup): string[] {
  const isProvided = (name: string): boolean =>
    LANGUAGES.some(({ runtime }) => runtime?.commands.includes(name)) ||
    (installed?.bin !== undefined && isProgram(join(installed.bin, name)));
  return programsIn(command).flatMap((name) => (isProvided(name) ? [] : (findTool(name) ?? [])));
}

function runtimeOf(one: Language, { language, setup }: Setting): Promise<RuntimeAccess> {
  const runtimes = known.get(setup) ?? new Map<Language, Promise<RuntimeAccess>>();
  known.set(setup, runtimes);
  return remembered(runtimes, one, () => one.runtime!.find(one === language ? setup : undefined));
}

/** A script that pip or pipx installed starts a Python that may lie anywhere. */
function interpreterOf(program: string): string[] {
  const start = Buffer.alloc(256);
  const descriptor = openSync(program, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  return [/^#!\s*(\/\S+)/.exec(start.toString())?.[1] ?? []].flat().filter(isProgram);
}
