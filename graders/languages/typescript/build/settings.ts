// What `tsconfig.json` and `package.json` say about the meaning of a source.

import { posix } from 'node:path';
import { GraderFault } from '../../../model/errors';
import {
  type BinaryFile,
  dataOf,
  type LanguageSetup,
  type TextFile,
} from '../../../model/exercise';
import type { SourceFile } from '../../../model/submission';
import { type Alias, ALIASES_FILE, type RunnerName } from '../program';

export interface Settings {
  /** As esbuild takes them. */
  compilerOptions: Record<string, unknown>;
  /** Its ending or its package's `type` makes it an ES module, even with no import or export. */
  isEsModule: boolean;
  aliases: Alias[];
  /** The test runner that will load it, if not the agent. */
  runner?: RunnerName;
}

type Json = Record<string, unknown>;

const FLAGS = ['experimentalDecorators', 'useDefineForClassFields', 'strict', 'alwaysStrict'];
const IMPORT_FLAGS = ['verbatimModuleSyntax', 'preserveValueImports'];

export class SettingsReader {
  /** About files that could not be read. */
  readonly notes = new Set<string>();
  private readonly supplied: TextFile[];
  private readonly all: TextFile[];
  private readonly aliases: Alias[];

  constructor(setup: LanguageSetup, data: BinaryFile[]) {
    this.supplied = configsAmong(dataOf(setup).supplied);
    this.all = [...this.supplied, ...configsAmong(data)];
    const own = this.supplied.find(({ path }) => path === ALIASES_FILE);
    this.aliases = Object.entries(own ? this.parse(own) : {}).flatMap(([pattern, targets]) => {
      if (!isPattern(pattern))
        throw new GraderFault(
          `"${pattern}" in the exercise's ${ALIASES_FILE} is not a regular expression. Mend it.`,
        );
      return [targets].flat().map((target): Alias => [pattern, String(target)]);
    });
  }

  settingsOf(source: SourceFile): Settings {
    // The course's files win, and nothing handed in changes what the course's code means.
    const visible = source.origin === 'course' ? this.supplied : this.all;
    const find = (name: string): TextFile | undefined =>
      nearest(this.supplied, source.path, name) ?? nearest(visible, source.path, name);
    const tsconfig = /ts$/i.test(source.path) ? find('tsconfig.json') : undefined;
    const options = tsconfig ? this.optionsIn(tsconfig, visible, []) : {};
    const manifest = find('package.json');
    const { type, imports } = manifest ? this.parse(manifest) : ({} as Json);
    const subpaths = { paths: imports, pathsFolder: posix.dirname(manifest?.path ?? '') };
    const flags = [...FLAGS, ...IMPORT_FLAGS].filter((flag) => typeof options[flag] === 'boolean');
    return {
      compilerOptions: {
        // As in tsc 5, whose default target is older than class fields.
        target: typeof options.target === 'string' ? options.target : 'es2020',
        ...Object.fromEntries(flags.map((flag) => [flag, options[flag]])),
      },
      isEsModule: (type === 'module' ? /\.m?[jt]s$/i : /\.m[jt]s$/i).test(source.path),
      aliases: [...this.aliases, ...aliasesOf(options), ...aliasesOf(subpaths)],
    };
  }

  /** With what it extends, and with its folders counted from the working folder. */
  private optionsIn(file: TextFile, visible: TextFile[], extending: TextFile[]): Json {
    const folder = posix.dirname(file.path);
    const { extends: bases = [], compilerOptions } = this.parse(file);
    const inherited = [bases].flat().map((name) => {
      const wanted = posix.join(folder, String(name)).replace(/(\.json)?$/, '.json');
      const base = visible.find(({ path }) => path === wanted);
      if (base && !extending.includes(base))
        return this.optionsIn(base, visible, [...extending, file]);
      this.notes.add(`${file.path} extends '${String(name)}', which could not be read.`);
      return {};
    });
    const own: Json = { ...(compilerOptions as Json | undefined) };
    if (typeof own.baseUrl === 'string') own.baseUrl = posix.join(folder, own.baseUrl);
    if (own.paths) own.pathsFolder = folder;
    return Object.assign({}, ...inherited, own) as Json;
  }

  private parse({ path, text }: TextFile): Json {
    try {
      // A tsconfig.json may have comments and trailing commas.
      return { ...(require('json5') as typeof import('json5')).parse<Json>(text) };
    } catch (error) {
      const { lineNumber = 1 } = error as { lineNumber?: number };
      this.notes.add(`${path} was not used, because it is not valid JSON at line ${lineNumber}.`);
      return {};
    }
  }
}

function configsAmong(files: BinaryFile[]): TextFile[] {
  return files
    .filter(({ path }) => /config[^/]*\.json$|package\.json$/.test(path))
    .map(({ path, bytes }) => ({ path, text: new TextDecoder().decode(bytes) }));
}

function nearest(files: TextFile[], from: string, name: string): TextFile | undefined {
  const folder = posix.dirname(from);
  const found = files.find(({ path }) => path === posix.join(folder, name));
  return found ?? (folder === posix.dirname(folder) ? undefined : nearest(files, folder, name));
}

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

/** From `paths` in tsconfig.json or `imports` in package.json, where both sides may have a `*`. */
export function aliasesOf({ baseUrl, paths, pathsFolder }: Json): Alias[] {
  const base = String(baseUrl ?? pathsFolder);
  const written = Object.entries({ ...(paths as Json | undefined) });
  // The longest start wins, as in tsc.
  const start = (pattern: string): number => (pattern + ' *').indexOf('*');
  written.sort(([a], [b]) => start(b) - start(a));
  if (baseUrl !== undefined) written.push(['*', '*']);
  return written.flatMap(([pattern, targets]) =>
    [targets]
      .flat()
      .map((target): Alias => [
        `^(?!\\.)${pattern.split('*').map(escaped).join('(.*)')}$`,
        `./${posix.join(base, String(target)).replace('*', '$$1')}`,
      ]),
  );
}
