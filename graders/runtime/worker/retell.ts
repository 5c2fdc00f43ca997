// A part's steps as code in the student's language, which can be pasted into a cell and run.

import type { CodeNotation } from '../../model/code-notation';
import type { Explanation } from '../../model/result';
import { shorten } from '../protocol/faults';
import type { Target, Wire } from '../protocol/messages';
import { type Vocabulary, writeArgument } from './literals';
import { type Line, shortened } from './shorten-steps';
import type { Action, Step, Steps, Variable } from './steps';

const ARGUMENT_LENGTH = { inStep: 2000, inCall: 400 };

/** A method or a constructor, as the student's source declares it. */
export interface Signature {
  name: string;
  /** Types, in a language that needs them. A last one that ends with `...` takes any number. */
  parameters?: string[];
  returns?: string;
}

/** What the source tells of a class. */
export interface Declarations {
  /** Whether code can name it. */
  hasClass(className: string): boolean;
  /** All of that name, inherited ones too. Without a name, the constructors. */
  signatures(className: string, name?: string): Signature[];
}

/** `blamed` as `call`, and the steps before it as `steps`. With none, all are `steps`. */
export function retell(
  steps: Steps,
  blamed: Step | undefined,
  declarations: Declarations,
  words: Omit<Vocabulary, 'nameOf'>,
): Pick<Explanation, 'call' | 'steps'> {
  const { code } = words.notation;
  if (!code) return {};
  const told = blamed ? steps.all.slice(0, steps.all.indexOf(blamed) + 1) : steps.all;
  const nameOf = (handle: number): string => steps.variables.get(handle)?.name ?? 'an object';
  const writer = new StepWriter(steps.variables, declarations, code, { ...words, nameOf });
  const { lines, call } = writer.write(told, blamed);
  const statements = shortened(lines, code, call);
  return { ...(statements.length > 0 && { steps: statements }), ...(call && { call }) };
}

class StepWriter {
  constructor(
    private readonly variables: Steps['variables'],
    private readonly declarations: Declarations,
    private readonly code: CodeNotation,
    private readonly words: Vocabulary,
  ) {}

  write(told: Step[], blamed: Step | undefined): { lines: Line[]; call?: string } {
    const { code } = this;
    const needed = this.neededVariables(told);
    const lines: Line[] = [];
    // A result that only the next step uses gets no variable: `board.pickTile(3).isFaceUp()`.
    let chain: string | undefined;
    let lists = 0;
    for (const [index, step] of told.entries()) {
      const length = ARGUMENT_LENGTH[step === blamed ? 'inCall' : 'inStep'];
      const expression = this.expression(step.action, length, chain);
      if (step === blamed) return { lines, call: expression };
      const returns = this.signatureOf(step.action)?.returns;
      const declared = needed.get(step) ?? [];
      const own = declared.find(({ origin }) => origin?.path.length === 0);
      const gave = this.variables.get(step.gave ?? NaN);
      chain = undefined;

      if (own) {
        lines.push(
          this.declaration(own, expression, step.action.op === 'new' ? own.type : returns),
        );
      } else if (declared.length > 0) {
        const list = `items${++lists > 1 ? lists : ''}`;
        lines.push({ text: code.declare(list, expression), kind: 'declaration' });
        for (const variable of declared) lines.push(this.itemOf(list, variable, returns));
      } else if (gave && feeds(step, told[index + 1])) {
        chain = this.cast(expression, gave, returns);
      } else if (step.action.op !== 'get') {
        const text = step.threw ? code.attempt(expression) : code.statement(expression);
        lines.push({ text, kind: step.gaveValue ? 'query' : 'command' });
      }
    }
    return { lines };
  }

  /** The variables to declare, by the step that gave them. */
  private neededVariables(told: Step[]): Map<Step, Variable[]> {
    const used = new Set<number>();
    for (const [index, { action }] of told.entries()) {
      const operands = 'args' in action ? action.args : 'value' in action ? [action.value] : [];
      const receiver = feeds(told[index - 1], told[index]) ? null : receiverOf(action);
      for (const [, handle] of JSON.stringify([receiver, operands]).matchAll(/\{"handle":(\d+)/g))
        used.add(Number(handle));
    }
    const needed = new Map<Step, Variable[]>();
    for (const [handle, variable] of this.variables) {
      const step = variable.origin?.step;
      if (!step || !(used.has(handle) || variable.isMentioned || step.action.op === 'new'))
        continue;
      if (!needed.has(step)) needed.set(step, []);
      needed.get(step)?.push(variable);
    }
    return needed;
  }

  private declaration(variable: Variable, expression: string, type?: string): Line {
    const isNamed = type === variable.type || this.declarations.hasClass(variable.type);
    const className = isNamed ? variable.type : undefined;
    const text = this.code.declare(variable.name, this.cast(expression, variable, type), className);
    return { text, kind: 'declaration' };
  }

  private itemOf(list: string, variable: Variable, listType?: string): Line {
    let [expression, type] = [list, listType];
    for (const index of variable.origin?.path ?? []) {
      expression = this.code.item(expression, index, type);
      type = type && this.code.itemTypes?.(type)[0];
    }
    return this.declaration(variable, expression, type);
  }

  private cast(expression: string, { type: className }: Variable, type?: string): string {
    if (!this.declarations.hasClass(className)) return expression;
    return this.code.cast?.(expression, className, type) ?? expression;
  }

  private expression(action: Action, length: number, chain?: string): string {
    const { code, words } = this;
    const signature = this.signatureOf(action);
    const write = (wire: Wire, type?: string): string =>
      shorten(writeArgument(wire, type, code, words), length);
    const given = 'args' in action ? action.args : [];
    const args = given.map((arg, index) => write(arg, typeAt(signature, given, index)));
    if (action.op === 'new') return code.construct(action.class, args);

    const target = chain ?? write(receiverOf(action));
    switch (action.op) {
      case 'call':
        return code.call(target, action.name, args, signature?.name);
      case 'apply':
        return `${target}(${args.join(', ')})`;
      case 'show':
        return code.call(target, 'toString', []);
      case 'iterate':
        return code.items(target);
      case 'get':
        return `${target}.${words.notation.member(action.name)}`;
      case 'set':
        return `${target}.${words.notation.member(action.name)} = ${write(action.value)}`;
    }
  }

  /** Among overloads, the one that the arguments' number and shapes fit, with the types that all such share. */
  private signatureOf(action: Action): Signature | undefined {
    if (action.op !== 'new' && action.op !== 'call') return undefined;
    const { args } = action;
    const target = receiverOf(action) ?? { class: (action as { class: string }).class };
    const owner = 'class' in target ? target.class : this.variables.get(target.handle)?.type;
    const name = action.op === 'call' ? action.name : undefined;
    const named = this.declarations.signatures(owner ?? '', name);
    const fitting = named.filter((one) => this.fits(one, args));
    const [first = named[0] && { name: named[0].name }] = fitting;
    const isShared = (type: string, index: number): boolean =>
      isCollection(args[index] ?? null) || fitting.every((one) => one.parameters?.[index] === type);
    const parameters = first?.parameters?.map((type, index) => (isShared(type, index) ? type : ''));
    return first && { ...first, parameters };
  }

  private fits(signature: Signature, args: Wire[]): boolean {
    const { parameters } = signature;
    if (!parameters || parameters.at(-1)?.endsWith('...')) return true;
    const takes = (arg: Wire, index: number): boolean =>
      !isCollection(arg) || this.code.itemTypes?.(parameters[index] as string).length !== 0;
    return parameters.length === args.length && args.every(takes);
  }
}

function receiverOf(action: Action): Target | null {
  return 'target' in action ? action.target : 'handle' in action ? { handle: action.handle } : null;
}

/** Whether a step's result is the receiver of the next. */
function feeds(step: Step | undefined, next: Step | undefined): boolean {
  const receiver = next && receiverOf(next.action);
  // Reading a field is no statement, so it would take the call with it.
  if (!step || !receiver || step.action.op === 'new' || next.action.op === 'get') return false;
  return 'handle' in receiver && receiver.handle === step.gave;
}

function isCollection(wire: Wire): boolean {
  if (typeof wire !== 'object' || wire === null) return false;
  return Array.isArray(wire) || ['tuple', 'set', 'map', 'object'].some((key) => key in wire);
}

function typeAt(signature: Signature | undefined, args: Wire[], index: number): string | undefined {
  const { parameters = [] } = signature ?? {};
  const type = parameters[Math.min(index, parameters.length - 1)];
  const isWhole = args.length === parameters.length && Array.isArray(args[index]);
  return type?.replace(/\.\.\.$/, isWhole ? '[]' : '') || undefined;
}
