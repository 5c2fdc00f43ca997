import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import type { Framework, ModuleFile } from '../program';
import type { Environment } from './environment';
import { type Callable, pristine, world } from './realm';

// A test may replace these.
const { existsSync, readFileSync } = fs;
const { parse } = world.JSON;

const CHAI_STYLE = /^chai\/register-(assert|expect|should)(?:\.js)?$/;

/**
 * What can be imported beside the submission's files, and wins over any of them: Node's modules,
 * JSON files in the working folder, and with a suite, mocha and chai.
 */
export class Libraries {
  /** What `import ... from 'mocha'` gives: `describe`, `it` and the hooks of the current suite. */
  declarers: object = {};
  private readonly factories = new Map<string, Callable>();
  private readonly loaded = new Map<string, object>();

  constructor(
    framework: Framework | undefined,
    private readonly environment: Environment,
  ) {
    for (const [name, code] of Object.entries(framework ?? {})) {
      const script = new Script(`(function (module, require) {${code}\n})`, { filename: name });
      this.factories.set(name, script.runInThisContext() as Callable);
      // The first time takes the longest, and should not be in a student's time.
      this.evaluate(name as keyof Framework);
    }
    this.reset();
  }

  /** Plug-ins and settings, such as `chai.config`, must not pass from one test to the next. */
  reset(): void {
    this.loaded.clear();
  }

  has(specifier: string, importer: ModuleFile): boolean {
    if (this.jsonFile(specifier, importer)) return true;
    return isBuiltin(specifier) || this.factories.has(specifier.replace(CHAI_STYLE, 'chai'));
  }

  get(specifier: string, importer: ModuleFile): object {
    const path = this.jsonFile(specifier, importer);
    if (path) return this.read(path);
    if (isBuiltin(specifier)) return this.environment.builtIn(specifier);
    if (specifier === 'mocha') return this.declarers;
    const chai = this.evaluate('chai') as Record<string, Callable>;
    const style = CHAI_STYLE.exec(specifier)?.[1];
    if (style) Reflect.set(world, style, style === 'should' ? chai.should?.() : chai[style]);
    return chai;
  }

  evaluate(name: keyof Framework): object {
    if (!this.loaded.has(name)) {
      const module = { exports: new pristine.Object() };
      this.factories.get(name)?.(module, (inner: string) => this.environment.builtIn(inner));
      this.loaded.set(name, module.exports);
    }
    return this.loaded.get(name) as object;
  }

  private jsonFile(specifier: string, importer: ModuleFile): string | undefined {
    if (!/^\..*\.json$/i.test(specifier)) return undefined;
    const path = join(this.environment.folder, dirname(importer.path), specifier);
    return existsSync(path) ? path : undefined;
  }

  private read(path: string): object {
    if (!this.loaded.has(path)) {
      this.loaded.set(path, parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')) as object);
    }
    return this.loaded.get(path) as object;
  }
}
