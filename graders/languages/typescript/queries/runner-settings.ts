// What an exercise can keep of a project's settings for jest, vitest and tsc, and what it cannot.

import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { TextFile } from '../../../model/exercise';
import type { RunnerSettings } from '../../authoring';
import { aliasesOf, escaped, isPattern } from '../build/settings';
import { baseName, SETUP_FILE, withoutExtension } from '../program';
import { COMPUTED, exportedBy, isSettings, type Settings } from './config-value';

/** These change no test's verdict, where each test starts afresh and Katabook compiles the code. */
const HARMLESS =
  /coverage|^(\$schema|rootDir|roots?|name|displayName|reporters?|outputFile|verbose|silent|bail|cache\w*|watch\w*|notify\w*|(max|min)Workers|pool\w*|threads|isolate|passWithNoTests|forceExit|detectOpenHandles|transform\w*|moduleFileExtensions|extensionsToTreatAsEsm|clearMocks|testMatch|testRegex|include)$/i;
const ENVIRONMENT = /^(testE|e)nvironment$/;
const CONFIG = /(?:^|\/)(jest|vitest|vite)\.config\.\w+$/;

const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const within = (value: unknown): Settings => (isSettings(value) ? value : {});

export function settingsIn(files: TextFile[], paths: string[]): RunnerSettings {
  const all: RunnerSettings = { setUp: [], aliases: [], packages: [], lost: new Map() };
  // A runner's own aliases win over those of tsconfig.json.
  const rank = ({ path }: TextFile): number => Number(/[jt]sconfig\.json$/.test(path));
  for (const file of files.toSorted((a, b) => rank(a) - rank(b)))
    new Reader(file.path, paths, all).read(exportedBy(file));
  return all;
}

class Reader {
  private root: string;
  private readonly lost: string[] = [];

  constructor(
    private readonly path: string,
    private readonly paths: string[],
    private readonly all: RunnerSettings,
  ) {
    this.root = posix.dirname(path);
  }

  read(settings: unknown): void {
    const { path, root, all } = this;
    const runner = CONFIG.exec(path)?.[1];
    const before = all.aliases.length;
    if (!isSettings(settings))
      this.lost.push('all of it, which could not be read without running it');
    else if (runner === 'jest') this.readTests(settings);
    else if (runner) this.readVite(settings);
    else if (path.endsWith('package.json')) {
      this.readTests(within(settings.jest));
      all.aliases.push(...aliasesOf({ paths: settings.imports, pathsFolder: root }));
    } else {
      const { paths, baseUrl, experimentalDecorators } = within(settings.compilerOptions);
      const base = typeof baseUrl === 'string' ? posix.join(root, baseUrl) : undefined;
      all.aliases.push(...aliasesOf({ paths, baseUrl: base, pathsFolder: root }));
      if (experimentalDecorators) this.lost.push('experimentalDecorators');
    }
    if (runner || this.lost.length > 0 || all.aliases.length > before)
      all.lost.set(path, this.lost);
  }

  private readVite({ test, resolve, define }: Settings): void {
    if (test === COMPUTED) this.lost.push('test');
    if (resolve === COMPUTED) this.lost.push('resolve');
    if (define) this.lost.push('define');
    this.readTests(within(test));
    this.readViteAliases(within(resolve).alias ?? {});
  }

  /** All of jest's settings, or those under vitest's `test`. */
  private readTests(settings: Settings): void {
    const top = settings.rootDir ?? settings.root;
    if (typeof top === 'string') this.root = posix.join(this.root, top);
    for (const [key, value] of Object.entries(settings)) {
      if (key.startsWith('setupFiles')) for (const one of listOf(value)) this.addSetUp(key, one);
      else if (key === 'alias') this.readViteAliases(value);
      else if (key === 'moduleNameMapper' && isSettings(value))
        for (const [pattern, targets] of Object.entries(value))
          for (const target of listOf(targets)) this.addAlias(key, pattern, pattern, target);
      else if (key === 'moduleDirectories' || key === 'modulePaths')
        for (const folder of listOf(value).filter((one) => one !== 'node_modules'))
          this.addAlias(key, '', '^([^.].*)', isText(folder) && `./${this.fileOf(folder, '.')}/$1`);
      else if (ENVIRONMENT.test(key) && value !== 'node')
        this.lost.push(`${key} (only a test file that itself uses the page gets a DOM)`);
      else if (!isHarmless(key, value)) this.lost.push(key);
    }
  }

  /** Vite replaces only the part that matches, so the rest is caught in groups. */
  private readViteAliases(aliases: unknown): void {
    if (aliases === COMPUTED) return void this.lost.push('alias');
    const pairs = isSettings(aliases)
      ? Object.entries(aliases)
      : listOf(aliases).map((one) => [within(one).find, within(one).replacement]);
    for (const [find, target] of pairs) {
      if (isText(find) && isText(target)) {
        const rest = find.endsWith('/') ? '(.*)' : '(/.*)?';
        this.addAlias('alias', find, `^${escaped(find)}${rest}$`, `${target}$1`);
      } else if (find instanceof RegExp && isText(target)) {
        const groups = (new RegExp(`${find.source}|`).exec('') as string[]).length - 1;
        const shifted = target.replace(/(?<=\$)\d/g, (n) => String(Number(n) + 1));
        const start = find.source.startsWith('^') ? '' : '$1';
        const pattern = `^(.*?)(?:${find.source})(.*)$`;
        this.addAlias('alias', find.source, pattern, `${start}${shifted}$${groups + 2}`);
      } else this.lost.push(isText(find) ? `alias "${find}"` : 'alias');
    }
  }

  private addAlias(key: string, shown: string, pattern: string, target: unknown): void {
    // Imports may end in .js as it is.
    if (target === '$1' && pattern.endsWith('js$')) return;
    const isKept =
      isText(target) &&
      isPattern(pattern) &&
      !target.startsWith('$') &&
      !isBuiltin(shown.replace(/^\^|\$$/g, '')) &&
      !isBuiltin(target.replace(/\$\d/g, ''));
    if (!isKept) return void this.lost.push(shown ? `${key} "${shown}"` : key);
    const name = packageIn(target);
    if (name) this.all.packages.push(name.replace(/\$\d/g, ''));
    this.all.aliases.push([pattern, name ?? `./${this.fileOf(target)}`]);
  }

  private addSetUp(key: string, written: unknown): void {
    if (!isText(written)) return void this.lost.push(key);
    const wanted = this.fileOf(written);
    const path = this.paths.find((one) => one === wanted || withoutExtension(one) === wanted);
    const name = packageIn(written);
    if (path) {
      const marked = `${baseName(path)}.setup-tests${posix.extname(path)}`;
      this.all.setUp.push({ path, name: SETUP_FILE.test(path) ? posix.basename(path) : marked });
    } else if (name) {
      const made = `${name.replace(/^@/, '').replaceAll('/', '-')}.setup-tests.js`;
      const text = `import '${name}';\n`;
      this.all.setUp.push({ path: posix.join(this.root, made), name: made, text });
      this.all.packages.push(name);
    } else this.lost.push(`${key} "${written}" (there is no such file)`);
  }

  private fileOf(written: string, root = this.root): string {
    return posix.join(root, written.replace('<rootDir>', '.'));
  }
}

const isText = (value: unknown): value is string => typeof value === 'string';

function packageIn(target: string): string | undefined {
  const name = target.replace(/^.*\bnode_modules\//, '');
  return /^(?!src\b)@?\w/.test(name) ? name : undefined;
}

function isHarmless(key: string, value: unknown): boolean {
  if (key === 'preset') return isText(value) && value.startsWith('ts-jest');
  if (key === 'globals')
    return value !== COMPUTED && Object.keys(within(value)).every((name) => name === 'ts-jest');
  return HARMLESS.test(key) || ENVIRONMENT.test(key) || value === false;
}
