import type { MeasuredFile } from '../../../model/coverage';
import type { SourceFile } from '../../../model/submission';
import type { Compiler } from '../../../system/esbuild';
import { countersIn, emptyMap, type Lexicon } from '../../unreachable';
import { unreachableLines, withStatements } from '../../unreachable';
import type { BuiltFile } from '.';
import { instrument, type Instrumented } from './instrument';
import { COMMENTS_AND_STRINGS } from './narrow';
import { type Compiled, withoutExtension } from '../program';
import { compileVersion, type Version } from './version';

const LEXICON: Lexicon = {
  lineBreak: /\r\n|[\n\r\u2028\u2029]/,
  commentsAndStrings: COMMENTS_AND_STRINGS,
  remark: /^\//,
  filler: /^(?:[\s(){}[\];,]|\belse\b|\bfinally\b)*$|^import\b/,
};

export interface Measurement {
  measured: MeasuredFile[];
  counters: number;
  notes: string[];
}

/**
 * Puts instrumented code in the place of the student's. All else that the build found out about a
 * file stays as it is, so that counters cannot change what is taken for a class or a program.
 */
export async function measure(compiler: Compiler, built: BuiltFile[]): Promise<Measurement> {
  const result: Measurement = { measured: [], counters: 0, notes: [] };
  const sources = built.map(({ source }) => source);
  for (const each of built.filter(({ source }) => isMeasured(source, sources))) {
    const { path, shownAs, text } = each.source;
    const compiles = each.versions.length > 0;
    let map = compiles && (await instrumentFile(compiler, each, result.counters));
    if (compiles && !map) {
      result.notes.push(`${shownAs} could not be instrumented, so it counts as uncovered.`);
    }
    map ||= withStatements(emptyMap(path), unreachableLines(text, '', LEXICON));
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
  compiler: Compiler,
  built: BuiltFile,
  firstCounter: number,
): Promise<Instrumented['map'] | undefined> {
  const { source, text, leftOut, file } = built;
  let instrumented: Instrumented;
  let texts: string[];
  try {
    const unreachable = unreachableLines(source.text, text, LEXICON);
    instrumented = instrument(source.path, text, firstCounter, unreachable);
    texts = built.versions.map((_, index) => instrumented.write(index === 0 ? leftOut : []));
  } catch {
    // Babel recurses where esbuild does not, and refuses a few programs that esbuild takes.
    return undefined;
  }
  const compiled = await Promise.all(texts.map((each) => compileVersion(compiler, source, each)));
  if (compiled.some(Array.isArray)) return undefined;

  built.versions = compiled as Version[];
  const packed = [file.library, file.main] as Compiled[];
  built.versions.forEach(({ code }, index) => ((packed[index] as Compiled).code = code));
  return instrumented.map;
}
