import { indexBy } from '../../system/group-by';
import type { Use } from '../outline';
import { type OutlinedCode, type CodeFile, isStudentFile, modulesOf, topLevelNames } from './code';
import { contains, type Region } from './scope';

/** A use of a name, resolved against the declarations in all the files. */
export interface ResolvedUse {
  use: Use;
  file: CodeFile;
  /** The qualified names that it may have. A wildcard import leaves several. */
  names: string[];
  own: boolean;
}

/** The uses in the regions, and in the functions and helper classes that the regions call. */
export function resolvedUsesIn(regions: Region[], code: OutlinedCode): ResolvedUse[] {
  const resolve = resolverFor(code);
  const all = code
    .reachedFrom(regions.map(({ file }) => file))
    .filter(isStudentFile)
    .flatMap((file) => file.outline.uses.map((use) => resolve(use, file)));
  const found = new Set(
    all.filter(({ use, file }) => regions.some((one) => one.file === file && contains(one, use))),
  );
  const byHolder = indexBy(all, ({ use: { inClass, inMethod }, file }) => {
    if (inClass === undefined) return [inMethod];
    if (regions.some((one) => one.file === file && one.className === inClass))
      return [`${inClass}.${inMethod}`];
    return code.isExerciseClass(inClass) ? [] : [inClass];
  });
  // A set's iterator also visits what is added on the way.
  for (const { use, own } of found) {
    if (!own) continue;
    const parts = use.name.split('.');
    for (const holder of [...parts, parts.slice(-2).join('.')]) {
      for (const resolved of byHolder.get(holder) ?? []) found.add(resolved);
      byHolder.delete(holder);
    }
  }
  return [...found];
}

function resolverFor({ files }: OutlinedCode): (use: Use, file: CodeFile) => ResolvedUse {
  const outlines = files.map(({ outline }) => outline);
  const classes = outlines.flatMap((outline) => outline.classes);
  const declared = new Set([
    ...outlines.flatMap(topLevelNames),
    ...classes.map(({ name }) => name),
  ]);
  const variables = outlines.flatMap((outline) => outline.variables);
  const fields = classes.flatMap((one) => one.fields);
  const data = new Set([...variables, ...fields].map(({ name }) => name));
  const modules = new Set(files.flatMap(modulesOf));
  return (use, file) => {
    const { kind, name, packages = [], module = '' } = use;
    const parts = name.split('.');
    // In `Stack::push`, a bare name may be a member that another file declares.
    if (kind === 'free' && file.outline.continues?.includes(use.inClass ?? '')) {
      const members = classes
        .filter((one) => one.name === use.inClass)
        .flatMap((one) => [...one.methods, ...one.fields]);
      if (members.some((member) => member.name === parts[0])) {
        const names = parts.length > 1 ? parts.slice(-1) : [`${use.inClass}.${name}`];
        return { use: { ...use, name: names[0]! }, file, names, own: parts.length === 1 };
      }
    }
    const own =
      kind === 'declared' ||
      (kind === 'imported' && modules.has(module)) ||
      (kind === 'free' && !use.builtIn && declared.has(parts[0]!));
    // In `Board.tiles.sort`, the student owns the field but not the method.
    if (own && data.has(parts.at(-2) ?? ''))
      return { use, file, names: parts.slice(-1), own: false };
    const names = own || packages.length === 0 ? [name] : packages.map((from) => `${from}.${name}`);
    return { use, file, names, own };
  };
}
