import type { TextFile } from '../model/exercise';
import { changedBy, Effects, type Mention, type Unit } from './effects';
import { append } from './lists';
import { isActive, neededStatements } from './needed-statements';
import type { Binding } from './scope';
import { type Statement, statementsOf, type TopLevel } from './statements';
import { Survey } from './survey';
import { type SurveyedFile, Targets } from './targets';
import type { Span } from './tree';

export type { Span, TopLevel };

/**
 * By path, the unguarded top-level statements that are a demo or a main program. Whatever the
 * definitions may need is kept: running a demo by mistake is the smaller harm.
 */
export async function findProgramStatements(
  texts: TextFile[],
  language: TopLevel,
): Promise<Map<string, Span[]>> {
  const files: SurveyedFile[] = [];
  for (const { path, text } of texts) {
    const tree = await language.parse(text);
    if (tree) files.push({ path, survey: new Survey(tree, language.dialect) });
  }
  const targets = new Targets(files, language.seesAllOf);
  const units = new Map<Unit, Mention[]>();
  const statements = files.flatMap((file) => statementsOf(file, targets, language, units));
  const effects = new Effects(units, targets);
  const { kept, needed } = neededStatements(statements, units, effects, language);

  const spans = new Map<string, Span[]>(texts.map(({ path }) => [path, []]));
  const free = statements.filter((statement) => !kept.has(statement));
  const program = programAmong(free, needed, effects);
  for (const { file, node } of free.filter((statement) => program.has(statement))) {
    append(spans, file.path, node.span);
  }
  return spans;
}

/** Those that act, those that depend on them, and the calls that only compute what they show. */
function programAmong(
  statements: Statement[],
  needed: Set<Binding>,
  effects: Effects,
): Set<Statement> {
  const variableOf = ({ how, target: { binding } }: Mention): Binding | undefined =>
    binding?.kind === 'variable' && how !== 'type' && !needed.has(binding) ? binding : undefined;
  const callsOwnCode = ({ immediate }: Statement): boolean =>
    immediate.some((mention) => effects.calledBy(mention).length > 0);
  // By variable, in order. Each statement is taken off a list once, which keeps this linear.
  const users = new Map<Binding | undefined, Statement[]>();
  const callers = new Map<Binding | undefined, Statement[]>();
  for (const statement of statements) {
    const calls = callsOwnCode(statement);
    for (const variable of new Set(statement.mentions.flatMap((one) => variableOf(one) ?? []))) {
      append(users, variable, statement);
      if (calls) append(callers, variable, statement);
    }
  }
  const program = new Set(statements.filter(({ node }) => isActive(node, effects)));
  // A set's iterator also visits what is added on the way.
  for (const statement of program) {
    const mayChangeAny = callsOwnCode(statement);
    for (const mention of statement.mentions) {
      const variable = variableOf(mention);
      for (const caller of callers.get(variable)?.splice(0) ?? []) program.add(caller);
      if (mention.how === 'read' && !mayChangeAny) continue;
      for (const changed of variable ? changedBy(mention) : []) {
        const list = users.get(changed) ?? [];
        while ((list.at(-1)?.node.span.start ?? -1) > statement.node.span.start)
          program.add(list.pop()!);
      }
    }
  }
  return program;
}
