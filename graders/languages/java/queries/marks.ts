import { lastName, type Mark, marksOfTests, valueOf } from '../../../analysis/marks';
import { parse } from '../../../analysis/parser';
import type { SyntaxNode } from '../../../analysis/tree';

export async function writtenMarks(texts: string[], helpers: string[]): Promise<Mark[][]> {
  const trees = await Promise.all([...texts, ...helpers].map((text) => parse('java', text)));
  const nodes = trees.map((tree) => tree?.root.descendants ?? []);
  const variables = nodes.flat().filter(({ type }) => type === 'variable_declarator');
  const constants = new Map(
    variables.reverse().map((node) => [node.field('name')?.text ?? '', node.field('value')]),
  );

  const marksOf = (declaration: SyntaxNode): Mark[] =>
    (declaration.ofType('modifiers')[0]?.children ?? []).map((annotation) => {
      const values = (annotation.field('arguments')?.children ?? []).map((one) => [
        one.field('key')?.text ?? 'value',
        valueOf(one.field('key') ? one.field('value') : one, constants),
      ]);
      const name = lastName(annotation.field('name') ?? annotation);
      return { name, values: Object.fromEntries(values) as Mark['values'] };
    });

  const classes = nodes.flatMap((all, file) =>
    all
      .filter(({ type }) => type === 'class_declaration')
      .map((node) => ({
        name: node.field('name')?.text ?? '',
        parents: (node.field('superclass')?.children ?? []).map(lastName),
        runs: file < texts.length && !node.ofType('modifiers')[0]?.tokens.includes('abstract'),
        marks: marksOf(node),
        tests: (node.field('body')?.ofType('method_declaration') ?? [])
          .map((method) => ({ name: method.field('name')?.text ?? '', marks: marksOf(method) }))
          .filter(({ marks }) => marks.some(({ name }) => /(?<!Graded)Test$/.test(name))),
      })),
  );
  return marksOfTests(classes);
}
