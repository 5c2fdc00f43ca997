import type { MeasuredFile } from '../../../model/coverage';
import type { TextFile } from '../../../model/exercise';
import { countersIn, emptyMap, type Lexicon } from '../../unreachable';
import { unreachableLines, withStatements } from '../../unreachable';
import type { BuiltFile, Checker } from './checker';

const LEXICON: Lexicon = {
  lineBreak: /\n/,
  commentsAndStrings: /#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  remark: /^(#|"""|''')/,
  filler: /^(?:[\s(){}[\],:]|\belse\b|\bfinally\b)*$/,
};

/** Puts code with counters in each file's `built`. Its `text` is as the student wrote it. */
export async function addCounters(
  checker: Checker,
  files: (TextFile & { built: BuiltFile })[],
): Promise<{ measured: MeasuredFile[]; counters: number }> {
  const measured: MeasuredFile[] = [];
  let counters = 0;
  for (const { path, text, built } of files) {
    const unreachable = unreachableLines(text, built.text ?? '', LEXICON);
    let map = withStatements(emptyMap(path), unreachable);
    if (built.text !== undefined) {
      const sound = { path, text: built.text };
      ({ map, code: built.code } = await checker.measure(sound, counters, unreachable));
    }
    measured.push({ path, map });
    counters += countersIn(map);
  }
  return { measured, counters };
}
