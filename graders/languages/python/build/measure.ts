import type { MeasuredFile } from '../../../model/coverage';
import type { TextFile } from '../../../model/exercise';
import { countersIn, emptyMap, type Lexicon } from '../../unreachable';
import { unreachableLines, withStatements } from '../../unreachable';
import type { Checker, Compilable, Compiled } from './checker';

const LEXICON: Lexicon = {
  lineBreak: /\n/,
  commentsAndStrings: /#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  remark: /^(#|"""|''')/,
  filler: /^(?:[\s(){}[\],:]|\belse\b|\bfinally\b)*$/,
};

interface Compilation {
  /** By path. */
  codeOf: Map<string, Omit<Compiled, 'map'>>;
  measured: MeasuredFile[];
  /** Absent where nothing is measured. */
  counters?: number;
}

/** Compiles the sound files, with counters in those among `toMeasure`, which are as written. */
export async function compileMeasured(
  checker: Checker,
  sound: Compilable[],
  toMeasure: TextFile[],
): Promise<Compilation> {
  const plain = sound.filter((file) => !toMeasure.some(({ path }) => path === file.path));
  const compiled = await checker.compile(plain);
  const codeOf = new Map(plain.map(({ path }, index) => [path, compiled[index] as Compiled]));
  const measured: MeasuredFile[] = [];
  let counters: number | undefined;
  for (const { path, text } of toMeasure) {
    const file = sound.find((candidate) => candidate.path === path);
    const unreachable = unreachableLines(text, file?.text ?? '', LEXICON);
    const measure = { firstCounter: (counters ??= 0), unreachable };
    const [result] = file ? await checker.compile([{ ...file, measure }]) : [];
    const map = result?.map ?? withStatements(emptyMap(path), unreachable);
    if (result) codeOf.set(path, { ...result, map: undefined });
    measured.push({ path, map });
    counters += countersIn(map);
  }
  return { codeOf, measured, counters };
}
