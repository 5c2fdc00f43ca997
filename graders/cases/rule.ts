import { perLanguage } from './common/schemas';
import type { CaseKind } from './kind';
import { evaluateRule, type Rule, ruleSchema, toRule } from '../analysis/rules';

/** How the code is written, read from its syntax tree. */
export const rule: CaseKind<Record<string, Rule>> = {
  key: 'rule',
  needs: 'rules',
  keys: { rule: perLanguage(ruleSchema) },
  roles: { rule: 'setting' },
  read: (field, reader) =>
    reader.byLanguage(field.get('rule'), (written) => toRule(ruleSchema.parse(written.data))),
  parts: (_, name) => [{ name }],
  judge: (rules, { language, subject }) =>
    evaluateRule(rules[language.id] as Rule, { ...subject, language }),
};
