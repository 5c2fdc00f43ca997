import { CLASS, ConstantPool } from '../bytecode/constant-pool';
import { HOOK_PACKAGE, HOOKS } from '../bytecode/hooks';
import type { CompiledClass } from '../compiler-process';
import { STAND_IN_PACKAGE } from '../packaging';

/** A class, as in `LRook;`, or a type variable, as in `TLeft;`, whose L starts no class. */
const TYPE_IN_DESCRIPTOR = /([LT])([^;<:()]+)(?=[;<])/g;
const UNHOOKED = new Map(
  Object.entries({ ...HOOKS.types, ...HOOKS.subclasses }).map(([real, hook]) => [
    HOOK_PACKAGE + hook,
    real,
  ]),
);

/**
 * A built class as the compiler of cells must see it: with the JDK's types in place of the hooks,
 * and in a package that can be imported from. `installHooks` undoes both in the cell's classes.
 */
export function forCompiling(name: string, file: string, bytes: Uint8Array): CompiledClass {
  const pool = new ConstantPool(Buffer.from(bytes));
  pool.rename((text) =>
    text.replace(TYPE_IN_DESCRIPTOR, (whole, sort, type) =>
      sort === 'L' ? `L${compiledName(type)}` : whole,
    ),
  );
  for (const index of pool.indexesOf(CLASS)) {
    const className = pool.className(index);
    if (className.startsWith('[') || compiledName(className) === className) continue;
    pool.dataOf(pool.addClass(compiledName(className))).copy(pool.dataOf(index));
  }
  return {
    name: name.includes('.') ? name : `${STAND_IN_PACKAGE}.${name}`,
    file,
    bytes: pool.toBytes().toString('base64'),
  };
}

function compiledName(name: string): string {
  return UNHOOKED.get(name) ?? (name.includes('/') ? name : `${STAND_IN_PACKAGE}/${name}`);
}
