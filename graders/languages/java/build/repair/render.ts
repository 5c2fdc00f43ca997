import { insert, replace, type Edit } from '../source/edits';
import { isMethod, type Unparsed, type Method, type TypeDeclaration } from '../source/structure';
import { spell, wordsOf } from '../source/tokens';
import { REMOVED, REWRITTEN, STUBBED, type Part, type Replacement } from './replacements';
import type { Replacements } from './replacements';
import { mayHaveSideEffects } from './side-effects';
import * as stubs from './stubs';

/** An edit, with the part that is replaced further if its own text does not compile. */
export interface Stub extends Edit {
  part?: Part;
  error?: number;
  replacesClass?: true;
}

/** A method that a class lacks, or with no header, a constructor. */
export interface Addition {
  type: TypeDeclaration;
  error: number;
  header?: string;
}

interface Repairs {
  replacements: Replacements;
  additions: Addition[];
  firstCalls: Map<string, string[]>;
  ownClasses: Set<string>;
  stem: string;
}

export function render(file: Repairs): Stub[] {
  const replaced = [...file.replacements.byPart].flatMap(([part, replacement]) =>
    editsFor(part, replacement, file).map((edit): Stub => ({
      ...edit,
      part,
      error: replacement.error,
    })),
  );
  const added = file.additions
    // A class that has lost its supertypes owes them nothing.
    .filter(({ type }) => file.replacements.levelOf(type) === 0)
    .map(({ type, error, header }): Stub => {
      const body = stubs.bodyStub(error, header ? '' : firstCall(type, error, file));
      const text = `${header ?? `public ${type.name}()`} ${body}`;
      return { ...insert(type.membersStart, text), part: type, error };
    });
  return [...replaced, ...added];
}

function editsFor(part: Part, replacement: Replacement, file: Repairs): Stub[] {
  const { level, error } = replacement;
  if (part.kind === 'type') return typeEdits(part, replacement);
  if (part.kind === 'unparsed') return [replace(part.tokens, emptyClassFor(part, error, file))];
  if (level === REMOVED || part.kind === 'directive') return [replace(part.tokens, '')];
  if (isMethod(part)) return [methodEdit(part, replacement, file)];
  if (part.kind === 'initializer')
    return [replace(part.tokens, stubs.initializerStub(error, part.modifiers.includes('static')))];
  const runs = mayHaveSideEffects(part, file.ownClasses);
  return [replace(part.tokens, stubs.fieldStub(part, error, runs))];
}

function typeEdits(type: TypeDeclaration, { level, error }: Replacement): Stub[] {
  const header = stubs.typeHeaderStub(type);
  const failing = type.keyword === 'interface' ? '' : stubs.initializerStub(error, true);
  if (level === STUBBED) return [replace(type.header, header), insert(type.membersStart, failing)];
  const text = level === REWRITTEN ? `${header} { ${failing} }` : '';
  return [{ ...replace(type.tokens, text), replacesClass: true }];
}

function methodEdit(method: Method, { header, error }: Replacement, file: Repairs): Edit {
  const callsFirst = method.kind === 'constructor' && !isCanonical(method);
  const body = stubs.bodyStub(error, callsFirst ? firstCall(method.owner, error, file) : '');
  if (!header) return replace(method.body, body);
  return replace(method.tokens, `${stubs.headerStub(method, header)} ${body}`);
}

function firstCall(type: TypeDeclaration, error: number, file: Repairs): string {
  return stubs.firstCallStub(type, file.firstCalls.get(type.path) ?? [], error);
}

/** The constructor of a record that sets its components, and so may not call another. */
function isCanonical({ owner, parameters }: Method): boolean {
  if (owner.keyword !== 'record') return false;
  const bare = (text: string): string => text.replaceAll(' ', '');
  return (
    !parameters || bare(spell(owner.header)).includes(`(${bare(parameters.map(spell).join())})`)
  );
}

/** A class whose header cannot be parsed keeps its name, or the JDK's `Stack` could take its place. */
function emptyClassFor({ owner, tokens }: Unparsed, error: number, file: Repairs): string {
  const { stem, ownClasses } = file;
  const open = tokens.findIndex(({ text }) => text === '{');
  const wasTheClass = !owner && open > 0 && wordsOf(tokens.slice(0, open)).includes(stem);
  return wasTheClass && !ownClasses.has(stem)
    ? `public class ${stem} { ${stubs.initializerStub(error, true)} }`
    : '';
}
