import type { Verdict } from '../../model/result';
import { OutlinedCode, type RuleContext, RuleFailure } from './code';
import { checkDeclares, checkExtends, checkOnlyMethods } from './declarations';
import type { Rule } from './rule';
import { checkForbids, checkUses } from './uses';

export { type Rule, ruleSchema, toRule } from './rule';

/** Checks the student's syntax trees against a rule. The verdict names the first violation. */
export async function evaluateRule(rule: Rule, context: RuleContext): Promise<Verdict> {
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
