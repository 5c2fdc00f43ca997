import { cellsOf, isLocked, withoutCellsAt } from '../../model/cells';
import type { Verdict } from '../../model/result';
import { OutlinedCode, type RuleContext, RuleFailure } from './code';
import { checkDeclares, checkExtends, checkOnlyMethods } from './declarations';
import type { Rule } from './rule';
import { checkForbids, checkUses } from './uses';

export { type Rule, ruleSchema, toRule } from './rule';

/** Checks the student's syntax trees against a rule. The verdict names the first violation. */
export async function evaluateRule(rule: Rule, given: RuleContext): Promise<Verdict> {
  const context = withStudentsCells(given);
  const files = [];
  for (const source of context.sources)
    files.push({ source, outline: await context.language.outline(source.path, source.text) });
  const code = new OutlinedCode(context, files);
  try {
    checkDeclares(rule, code);
    checkExtends(rule, code);
    checkOnlyMethods(rule, code);
    checkForbids(rule, code);
    checkUses(rule, code);
    return { status: 'passed' };
  } catch (error) {
    if (error instanceof RuleFailure) return error.verdict;
    throw error;
  }
}

/** Leaves out a notebook's locked cells, and those that do not compile, of which nothing runs. */
function withStudentsCells(context: RuleContext): RuleContext {
  let { errors } = context;
  const sources = context.sources.map((source) => {
    const cells = source.helper ? [] : cellsOf(source.text);
    if (cells.length === 0) return source;
    const lines = [
      ...errors.flatMap(({ file, line }) => (file === source.path ? line : [])),
      ...cells.filter(isLocked).map(({ heading }) => heading),
    ];
    errors = errors.filter(({ file }) => file !== source.path);
    return { ...source, text: withoutCellsAt(source.text, lines) };
  });
  return { ...context, sources, errors };
}
