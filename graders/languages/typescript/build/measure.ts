import type { MeasuredFile } from '../../../model/coverage';
import type { SourceFile } from '../../../model/submission';
import { countersIn, emptyMap, type Lexicon } from '../../unreachable';
import { unreachableLines, withStatements } from '../../unreachable';
import { withoutExtension } from '../program';
import { COMMENTS_AND_STRINGS } from './broken-function';
import type { CompiledFile } from './compile-file';
import { compileText } from './compile-text';
import { instrument, type Instrumented } from './instrument';

const LEXICON: Lexicon = {
  lineBreak: /\r\n|[\n\r\u2028\u2029]/,
  commentsAndStrings: COMMENTS_AND_STRINGS,
  remark: /^\//,
  filler: /^(?:[\s(){}[\];,]|\belse\b|\bfinally\b)*$|^import\b/,
};

export interface Measurement {
  files: CompiledFile[];
  measured: MeasuredFile[];
  counters: number;
  unmeasured: string[];
}

/**
 * Puts instrumented code in the place of the student's. All else that the build found out about a
 * file stays as it is, so that counters cannot change what is taken for a class or a program.
 */
export async function measure(files: CompiledFile[]): Promise<Measurement> {
  const result: Measurement = { files: [...files], measured: [], counters: 0, unmeasured: [] };
  const sources = files.map(({ source }) => source);
  for (const [index, file] of files.entries()) {
    if (!isMeasured(file.source, sources)) continue;
    const { path, shownAs, text } = file.source;
    const instrumented = await instrumentFile(file, result.counters);
    if (instrumented) result.files[index] = instrumented.file;
    else if (file.output)
      result.unmeasured.push(`${shownAs} could not be instrumented, so it counts as uncovered.`);
    const map =
      instrumented?.map ?? withStatements(emptyMap(path), unreachableLines(text, '', LEXICON));
    result.measured.push({ path, map });
    result.counters += countersIn(map);
  }
  return result;
}

/** Person.js beside Person.ts is the compiler's output, which nobody wrote and nothing loads. */
function isMeasured({ origin, suite, path }: SourceFile, sources: SourceFile[]): boolean {
  const isSourceOfIt = (other: SourceFile): boolean =>
    /ts$/i.test(other.path) && withoutExtension(other.path) === withoutExtension(path);
  return origin === 'student' && !suite && !(/js$/i.test(path) && sources.some(isSourceOfIt));
}

async function instrumentFile(
  file: CompiledFile,
  firstCounter: number,
): Promise<{ file: CompiledFile; map: Instrumented['map'] } | undefined> {
  const { source, settings, text, output } = file;
  if (!output) return undefined;
  let instrumented: Instrumented;
  try {
    const unreachable = unreachableLines(source.text, text, LEXICON);
    instrumented = instrument(source.path, settings, text, firstCounter, unreachable);
  } catch {
    // Babel recurses where esbuild does not, and refuses a few programs that esbuild takes.
    return undefined;
  }
  const counting = await compileText(source, settings, instrumented.text);
  if (Array.isArray(counting)) return undefined;
  const { code, locate } = counting;
  return { file: { ...file, output: { ...output, code, locate } }, map: instrumented.map };
}
