import { ownTestFiles } from '../cases';
import type { Lab, TestBench } from '../cases/lab';
import { assemble } from '../intake/assemble';
import type { Language } from '../languages/language';
import { CourseError } from '../model/errors';
import type { BinaryFile, Case, LanguageSetup } from '../model/exercise';
import type { SourceFile } from '../model/submission';
import { AgentTestBench, type BenchOptions } from './test-bench';
import type { Workshop } from './workshop';

export class CaseLab implements Lab {
  readonly exerciseId: string;
  readonly language: Language;
  readonly setup: LanguageSetup;
  readonly ownTests: string[];
  private readonly benches: TestBench[] = [];

  constructor(
    private readonly shop: Workshop,
    readonly testCase: Case,
    private readonly options: BenchOptions = { limits: testCase.limits },
  ) {
    this.exerciseId = shop.exercise.id;
    this.language = shop.language;
    this.setup = shop.exercise.languages[shop.language.id] as LanguageSetup;
    this.ownTests = ownTestFiles(shop.exercise, shop.language.id);
  }

  async assemble(files: BinaryFile[]): Promise<SourceFile[]> {
    const student = { id: 'solution', name: 'solution' };
    const language = this.language.id;
    const assembly = await assemble(this.shop.exercise, { student, files, notes: [], language });
    if ('problem' in assembly) {
      const message = `"${this.testCase.name}" needs a ${language} solution that cannot be read. ${assembly.problem}`;
      throw new CourseError([{ file: `solutions/${this.exerciseId}`, message }]);
    }
    return assembly.sources;
  }

  open(sources: SourceFile[], options?: { measured: boolean }): TestBench {
    const bench = new AgentTestBench(this.shop, this.testCase, sources, {
      ...this.options,
      ...options,
    });
    this.benches.push(bench);
    return bench;
  }

  async close(): Promise<void> {
    await Promise.all(this.benches.map((bench) => bench.close()));
  }
}
