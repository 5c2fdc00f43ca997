// Compiles the student's files again, with a probe in their text. All else that the build found out
// about a file stays as it is.

import { withLoopProbes } from '../../../analysis/loops';
import { parse } from '../../../analysis/parser';
import type { Probe } from '../../language';
import { HOOKS } from '../program';
import type { CompiledFile } from './compile-file';
import { compileText } from './compile-text';
import { withStepProbes } from './step-probes';

export async function withProbe(files: CompiledFile[], probe?: Probe): Promise<CompiledFile[]> {
  return probe ? Promise.all(files.map((file) => probed(file, probe))) : files;
}

/** A file that the probe cannot go into runs as it is. */
async function probed(file: CompiledFile, probe: Probe): Promise<CompiledFile> {
  const { source, settings, text, output } = file;
  if (!output || source.origin !== 'student' || source.suite) return file;
  const tree = await parse('typescript', text);
  if (!tree) return file;
  const edited =
    probe === 'steps'
      ? withStepProbes(text, tree.root)
      : withLoopProbes(
          text,
          tree.root,
          (name, line) => `const ${name} = ${HOOKS}.probes.loop(${line});`,
        );
  const compiled = edited === text ? output : await compileText(source, settings, edited);
  if (Array.isArray(compiled)) return file;
  return { ...file, output: { ...output, code: compiled.code, locate: compiled.locate } };
}
