import { lastName, lineageOf, type Mark, marksOfTests, valueOf } from '../../../analysis/marks';
import type { WrittenClass } from '../../../analysis/marks';
import type { SyntaxNode } from '../../../analysis/tree';
import { parsePython } from './parse';

export async function writtenMarks(texts: string[], helpers: string[]): Promise<Mark[][]> {
  const trees = await Promise.all([...texts, ...helpers].map(parsePython));
  const nodes = trees.map((tree) => tree?.root.descendants ?? []);
  const assignments = nodes.flat().filter(({ type }) => type === 'assignment');
  const constants = new Map(
    assignments.reverse().map((node) => [node.field('left')?.text ?? '', node.field('right')]),
  );

  const marksOf = (definition: SyntaxNode): Mark[] =>
    (definition.parent?.ofType('decorator') ?? []).flatMap(({ children: [expression] }) => {
      if (!expression) return [];
      const values = (expression.field('arguments')?.children ?? []).map((one, place) => [
        place,
        valueOf(one.type === 'keyword_argument' ? one.field('value') : one, constants),
      ]);
      const name = lastName(expression.field('function') ?? expression);
      return { name, values: Object.fromEntries(values) as Mark['values'] };
    });
  const testsIn = (body: SyntaxNode | undefined): WrittenClass['tests'] =>
    (body?.children ?? [])
      .map((node) => node.field('definition') ?? node)
      .filter(({ type }) => type === 'function_definition')
      .map((node) => ({ name: node.field('name')?.text ?? '', marks: marksOf(node) }))
      .filter(({ name }) => name.startsWith('test'));

  const classes = nodes.flatMap((all, file): WrittenClass[] => {
    const runs = file < texts.length;
    const declared = all
      .filter(({ type }) => type === 'class_definition')
      .map((node) => ({
        name: node.field('name')?.text ?? '',
        parents: (node.field('superclasses')?.children ?? []).map(lastName),
        runs,
        marks: marksOf(node),
        tests: testsIn(node.field('body')),
      }));
    // A module's functions are collected as those of a class named `Test` would be.
    return [...declared, { name: 'Test', parents: [], runs, marks: [], tests: testsIn(all[0]) }];
  });
  for (const one of classes) {
    const ancestors = lineageOf(one, classes).flatMap(({ parents }) => parents);
    one.runs &&= one.name.startsWith('Test') || ancestors.some((name) => name.endsWith('TestCase'));
  }
  return marksOfTests(classes);
}
