import { isBuiltin } from 'node:module';
import { Script } from 'node:vm';
import type { Framework } from '../program';
import { loader } from './node-loader';
import { type Callable, pristine, world } from './realm';

const CHAI_STYLE = /^chai\/register-(assert|expect|should)(?:\.js)?$/;

/**
 * What can be imported beside the sources: Node's modules and, with a suite, mocha and chai, which
 * win over any file; and the other files of the working folder, by their absolute paths.
 */
export class Libraries {
  /** What `import ... from 'mocha'` gives: `describe`, `it` and the hooks of the current suite. */
  declarers: Record<string, unknown> = {};
  private readonly factories = new Map<string, Callable>();
  private readonly loaded = new Map<string, object>();

  constructor(
    framework: Framework | undefined,
    private readonly loadWithNode: (name: string) => object,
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

  has(specifier: string): boolean {
    return isBuiltin(specifier) || this.factories.has(specifier.replace(CHAI_STYLE, 'chai'));
  }

  get(name: string): object {
    if (name === 'mocha') return this.declarers;
    if (name.replace(CHAI_STYLE, 'chai') !== 'chai') return this.loadWithNode(name);
    const chai = this.evaluate('chai') as Record<string, Callable>;
    const style = CHAI_STYLE.exec(name)?.[1];
    if (style) Reflect.set(world, style, style === 'should' ? chai.should?.() : chai[style]);
    return chai;
  }

  evaluate(name: keyof Framework): object {
    if (!this.loaded.has(name)) {
      const module = { exports: new pristine.Object() };
      this.factories.get(name)?.(module, loader.load);
      this.loaded.set(name, module.exports);
    }
    return this.loaded.get(name) as object;
  }
}
