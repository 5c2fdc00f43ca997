// The source that stands in for code that does not compile. Each stub is one line, and reports the
// error with the given number the moment that it is reached.

import type { TextFile } from '../../../../model/exercise';
import type { Field, Method, TypeDeclaration } from '../source/structure';
import { spell, type Token } from '../source/tokens';

const HOOK = 'katabook.agent.hooks.NotCompiled';
const OBJECT = 'java.lang.Object';

/** What stubs are compiled against. At run time they find the agent's class of this name. */
export const HOOK_DECLARATION: TextFile = {
  // No source has this path, as it lacks the extension.
  path: 'NotCompiled',
  text: `package katabook.agent.hooks;
    public final class NotCompiled {
      public static native java.lang.Error reach(int error);
      public static native <T> T value(int error);
    }`,
};

/** The pieces of a method's header that cannot be kept. */
export interface HeaderFaults {
  returnType: boolean;
  visibility: boolean;
  /** By position, or all of them when not even their number is sure. */
  parameters: number[] | 'all';
}

export function bodyStub(error: number, firstCall = ''): string {
  return `{ ${firstCall} throw ${HOOK}.reach(${error}); }`;
}

/** The call that a constructor must start with. Its first argument already reports the error. */
export function firstCallStub(type: TypeDeclaration, parameters: string[], error: number): string {
  if (parameters.length === 0 && type.keyword !== 'record') return '';
  const args = parameters.map((parameter) => `(${parameter}) ${HOOK}.value(${error})`);
  return `${type.keyword === 'record' ? 'this' : 'super'}(${args.join(', ')});`;
}

export function headerStub(method: Method, faults: HeaderFaults): string {
  const { owner, modifiers } = method;
  const bad = faults.parameters;
  const parameters =
    bad === 'all' || !method.parameters
      ? [`${OBJECT}... $all`]
      : method.parameters.map(
          (tokens, index) => `${bad.includes(index) ? OBJECT : typeOf(tokens)} $${index}`,
        );
  const variables =
    method.typeParameters.length > 0 ? [spell(method.typeParameters.slice(1, -1))] : [];
  // A result of any type lets the callers compile, so that they fail only if they get this far.
  if (faults.returnType) variables.push('$Any');
  const generic = variables.length > 0 ? `<${variables.join(', ')}>` : '';
  const list = `(${parameters.join(', ')})`;
  if (method.kind === 'constructor')
    return `${owner.keyword === 'enum' ? '' : 'public'} ${generic} ${owner.name}${list}`;

  const inInterface = owner.keyword === 'interface';
  const visibility = faults.visibility || inInterface ? 'public' : visibilityOf(modifiers);
  const binding = modifiers.includes('static') ? 'static' : inInterface ? 'default' : '';
  const result = faults.returnType ? '$Any' : spell(method.returnType);
  return `${visibility} ${binding} ${generic} ${result} ${method.name}${list}`;
}

/** A parameter without its name, its modifier and its annotations. */
export function typeOf(parameter: Token[]): string {
  const name = parameter.findLastIndex(({ kind }) => kind === 'word');
  return spell(parameter.filter(({ text }, index) => index !== name && text !== 'final'));
}

/** The field keeps its name, so that it still hides an inherited one, under a type that marks its uses. */
export function fieldStub(field: Field, error: number, runsInitializer: boolean): string {
  const binding = field.modifiers.includes('static') ? 'static' : '';
  const value = runsInitializer ? `${HOOK}.value(${error})` : 'null';
  return `public ${binding} ${HOOK} ${field.names.map((name) => `${name} = ${value}`).join(', ')};`;
}

/** A static one makes any use of its class report the error. */
export function initializerStub(error: number, isStatic: boolean): string {
  // An initializer must be able to finish, and after this `if` every final field counts as set.
  return `${isStatic ? 'static' : ''} { if (true) throw ${HOOK}.reach(${error}); }`;
}

/** Without its supertypes. */
export function typeHeaderStub(type: TypeDeclaration): string {
  const isInterface = type.keyword === 'interface';
  const isStatic = type.owner && (type.modifiers.includes('static') || type.keyword !== 'class');
  const isAbstract = !isInterface && type.modifiers.includes('abstract');
  const modifiers = `public ${isStatic ? 'static' : ''} ${isAbstract ? 'abstract' : ''}`;
  return `${modifiers} ${isInterface ? 'interface' : 'class'} ${type.name}${spell(type.typeParameters)}`;
}

function visibilityOf(modifiers: string[]): string {
  return modifiers.find((word) => ['public', 'protected', 'private'].includes(word)) ?? '';
}
