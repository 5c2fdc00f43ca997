// The probe `loops` goes into the text, since bytecode does not tell which of two loops that start
// together has come round.

import { withLoopProbes } from '../../../analysis/loops';
import { parse } from '../../../analysis/parser';
import type { TextFile } from '../../../model/exercise';
import type { Compile } from './compiler-process';
import { STAND_IN_PACKAGE } from './packaging';

/** No variable of a student's can hide this package, whose first name is later cut off. */
const HOOK_PACKAGE = `${STAND_IN_PACKAGE}.katabook.agent.hooks`;
const DECLARATION: TextFile = {
  path: 'Loop',
  text: `package ${HOOK_PACKAGE};
    public final class Loop { public Loop(int line) {} public native void turn(); }`,
};

/** Sources that compile are compiled again with the probe, and stay as they were if that fails. */
export function watchingLoops(compile: Compile, isWatched: (path: string) => boolean): Compile {
  const start = (name: string, line: number): string =>
    `${HOOK_PACKAGE}.Loop ${name} = new ${HOOK_PACKAGE}.Loop(${line});`;
  return async (request) => {
    const plain = await compile(request);
    if (!('classes' in plain)) return plain;
    const sources: TextFile[] = [];
    for (const { path, text } of request.sources) {
      const tree = isWatched(path) && /\b(for|while)\b/.test(text) && (await parse('java', text));
      sources.push({ path, text: tree ? withLoopProbes(text, tree.root, start) : text });
    }
    if (sources.every(({ text }, index) => text === request.sources[index]?.text)) return plain;
    const probed = await compile({ ...request, sources: [...sources, DECLARATION] });
    if (!('classes' in probed)) return plain;
    return { ...plain, classes: probed.classes.filter(({ file }) => file !== DECLARATION.path) };
  };
}
