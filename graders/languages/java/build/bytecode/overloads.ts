// `Set.of` and `Map.of` have an overload for each size up to ten, and a hooked call must keep its
// descriptor. These hooks have the same overloads, which all lead to one method of agent/hooks/.

import type { BinaryFile } from '../../../../model/exercise';

/** One item has only one order, so those overloads are not hooked. */
const SIZES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

export const OVERLOAD_HOOKS = [hookFor('Set', 1), hookFor('Map', 2)];

function hookFor(type: string, parametersPerItem: number): BinaryFile {
  const methods = SIZES.map((size) => {
    const names = Array.from({ length: size * parametersPerItem }, (_, index) => `p${index}`);
    const header = `java.util.${type} of(${names.map((name) => `Object ${name}`).join()})`;
    return `public static ${header} { return Ordered${type}s.of(${names.join()}); }`;
  });
  const text = `package katabook.agent.hooks; public final class ${type}Of { ${methods.join('\n')} }`;
  return { path: `${type}Of.java`, bytes: Buffer.from(text) };
}
