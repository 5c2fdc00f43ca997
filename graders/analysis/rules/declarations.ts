import type { MemberOutline } from '../outline';
import {
  type OutlinedCode,
  fail,
  failNotFound,
  type FoundClass,
  isStudentFile,
  isUnread,
  unparsedTextHas,
} from './code';
import type { Rule } from './rule';
import { describeScope, regionsOf, requireAllReadable } from './scope';

export function checkDeclares(rule: Rule, code: OutlinedCode): void {
  for (const name of rule.declares) {
    const dot = name.lastIndexOf('.');
    if (dot === -1) declaresName(name, rule, code);
    else declaresMember(name.slice(0, dot).split('.').at(-1)!, name.slice(dot + 1), code);
  }
}

function declaresMember(className: string, member: string, code: OutlinedCode): void {
  const found = code.requireClass(className);
  if (membersOf(found).some((one) => code.isNamed(one, member))) return;
  if (unparsedTextHas(found.file, [member, code.spell(member)])) return;
  fail(`${className} must declare ${code.spell(member)}, but does not.`, found.file, found.line);
}

/** Requires a class, function, variable or member of that name in the rule's scope. */
function declaresName(name: string, rule: Rule, code: OutlinedCode): void {
  const regions = regionsOf(rule.in, code);
  // A class that the rule asks for may stand in a file that nothing refers to yet.
  const anywhere =
    rule.in.length === 0 ? code.findClass(name, code.files.filter(isStudentFile)) : undefined;
  if (anywhere && !anywhere.isModule) return code.requireReadable(anywhere.file);
  const declaring = regions.filter(({ file: { outline }, className }) => {
    const classes = outline.classes.filter(
      (one) => className === undefined || one.name === className,
    );
    const free = className === undefined ? [...outline.functions, ...outline.variables] : [];
    return [...outline.classes, ...free, ...classes.flatMap(membersOf)].some((one) =>
      code.isNamed(one, name),
    );
  });
  const best = declaring.find(({ file }) => code.isReadable(file)) ?? declaring[0];
  if (best) return code.requireReadable(best.file);

  code.requireHandedIn(name);
  if (anywhere) code.requireReadable(anywhere.file);
  else requireAllReadable(rule.in, regions, code);
  if (regions.some(({ file }) => unparsedTextHas(file, [name, code.spell(name)]))) return;
  const place = anywhere ?? regions[0];
  const message = `${describeScope(rule.in, code)} must declare ${code.spell(name)}, but does not.`;
  fail(message, place?.file, place?.line);
}

export function checkExtends(rule: Rule, code: OutlinedCode): void {
  for (const { child, parent } of rule.extends) {
    const found = code.requireClass(child);
    const wanted = parent.split('.').at(-1)!;
    const lineage = new Map([[child, found]]);
    for (const { parents } of lineage.values()) {
      for (const name of parents.filter((one) => one !== wanted && !lineage.has(one))) {
        const ancestor = code.findClass(name);
        if (ancestor) lineage.set(name, ancestor);
      }
    }
    const classes = [...lineage.values()];
    if (classes.some(({ parents }) => parents.includes(wanted))) continue;
    for (const { file } of classes) code.requireReadable(file);
    if (classes.some(({ file }) => unparsedTextHas(file, [wanted]))) continue;
    requireDeclared(found);
    const instead =
      found.parents.length > 0 ? `extends ${found.parents.join(' and ')}` : 'extends nothing';
    fail(`${child} must extend ${parent}, but it ${instead}.`, found.file, found.line);
  }
}

export function checkOnlyMethods(rule: Rule, code: OutlinedCode): void {
  for (const { className, methods } of rule.onlyMethods) {
    const classes =
      className === undefined ? classesInScope(rule, code) : [code.requireClass(className)];
    for (const found of classes.filter(({ file }) => isStudentFile(file))) {
      if (found.methods.length === 0 && !unparsedTextHas(found.file, [found.name]))
        requireDeclared(found);
      const extra = found.methods.find(
        (method) =>
          !methods.some((name) => code.isNamed(method, name)) && !isUnread(found.file, method.line),
      );
      if (!extra) continue;
      const allowed = methods.map((name) => code.spell(name)).join(', ');
      const limit = allowed === '' ? 'It may have no methods' : `It may have only ${allowed}`;
      fail(`${found.name} has an extra method, ${extra.name}. ${limit}.`, found.file, extra.line);
    }
  }
}

function classesInScope(rule: Rule, code: OutlinedCode): FoundClass[] {
  const regions = regionsOf(rule.in, code);
  requireAllReadable(rule.in, regions, code);
  return regions.flatMap(({ file, className }) => {
    const classes = file.outline.classes.filter(
      ({ name }) => className === undefined || name === className,
    );
    if (file.outline.classes.length > 0) return classes.map((one) => ({ ...one, file }));
    const module = code.findClass(code.context.language.classOfFile(file.source.path), [file]);
    return module && module.methods.length > 0 ? module : [];
  });
}

/** Requires a real class: a module of the same name is not enough. */
function requireDeclared({ isModule, name, file }: FoundClass): void {
  if (isModule) failNotFound(`There is no class ${name} in ${file.source.shownAs}.`, file);
}

function membersOf({ methods, fields, constructors }: Omit<FoundClass, 'file'>): MemberOutline[] {
  return [...methods, ...fields, ...constructors];
}
