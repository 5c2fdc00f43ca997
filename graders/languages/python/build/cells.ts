import type { CellCompiler } from '../../language';
import { asPythonReadsIt } from '.';
import type { Checker } from './checker';

/** The variables live in the agent, so there is nothing to remember between cells. */
export function cellCompiler(checker: Checker): CellCompiler {
  return {
    async compile(source, name) {
      const [compiled] = await checker.compileCells([
        { path: name, text: asPythonReadsIt(source) },
      ]);
      if ('code' in compiled!) return { cell: { name, code: compiled.code } };
      return { errors: compiled!.errors.map((error) => ({ file: name, ...error })) };
    },
  };
}
