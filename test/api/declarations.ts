// Lists what an entry exports and all that those reach. It follows names through the files' own
// declarations, since a type checker would have to read the whole engine.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

export interface Declaration {
  name: string;
  /** Without comments. */
  text: string;
  isDocumented: boolean;
  isExported: boolean;
}

const printer = ts.createPrinter({ removeComments: true });
const files = new Map<string, ts.SourceFile>();

export function surfaceOf(entry: string): Declaration[] {
  const names = declarationsIn(entry).statements.flatMap(namesExportedBy);
  const exported = new Set(names.flatMap((name) => lookUp(entry, name)));
  const reached = new Set(exported);
  for (const statement of reached) {
    const { fileName } = statement.getSourceFile();
    for (const name of namesUsedIn(statement))
      for (const found of lookUp(fileName, name)) reached.add(found);
  }
  return [...reached]
    .map((statement) => ({
      name: nameOf(statement),
      text: printer
        .printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile())
        .replace(/^(export )?(declare )?/, ''),
      isDocumented: statement.getFullText().includes(`*/\n${statement.getText()}`),
      isExported: exported.has(statement) && names.includes(nameOf(statement)),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

function declarationsIn(fileName: string): ts.SourceFile {
  if (!files.has(fileName)) {
    const { outputText } = ts.transpileDeclaration(readFileSync(fileName, 'utf8'), { fileName });
    const text = outputText.replaceAll('\r\n', '\n');
    files.set(fileName, ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true));
  }
  return files.get(fileName);
}

/** Nothing for a global, a type parameter or another package's name. */
function lookUp(fileName: string, name: string): ts.Statement[] {
  return declarationsIn(fileName).statements.flatMap((statement) => {
    if (nameOf(statement) === name) return [statement];
    const specifier = specifiersOf(statement).find((each) => each.name.text === name);
    const from = ((statement as ts.ImportDeclaration).moduleSpecifier as ts.StringLiteral)?.text;
    if (!specifier || !from?.startsWith('.')) return [];
    const path = ['.ts', '.tsx', '/index.ts']
      .map((ending) => join(dirname(fileName), from + ending))
      .find(existsSync);
    return lookUp(path, (specifier.propertyName ?? specifier.name).text);
  });
}

function specifiersOf(
  statement: ts.Statement,
): readonly (ts.ImportSpecifier | ts.ExportSpecifier)[] {
  if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) return [];
  const list = ts.isImportDeclaration(statement)
    ? statement.importClause?.namedBindings
    : statement.exportClause;
  if (list && 'elements' in list) return list.elements;
  throw new Error(`Public types must be named one by one: ${statement.getText()}`);
}

function namesExportedBy(statement: ts.Statement): string[] {
  if (ts.isExportDeclaration(statement))
    return specifiersOf(statement).map(({ name }) => name.text);
  return statement.getText().startsWith('export ') ? [nameOf(statement)] : [];
}

function nameOf(statement: ts.Statement): string | undefined {
  const declaration = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations[0]
    : (statement as ts.DeclarationStatement);
  return declaration.name?.getText();
}

function namesUsedIn(node: ts.Node): string[] {
  if (ts.isImportTypeNode(node)) throw new Error(`Give this type a name: ${node.getText()}`);
  const used =
    (ts.isTypeReferenceNode(node) && node.typeName) ||
    (ts.isExpressionWithTypeArguments(node) && node.expression) ||
    (ts.isTypeQueryNode(node) && node.exprName);
  const names = used ? [used.getText().split('.')[0]] : [];
  node.forEachChild((child) => void names.push(...namesUsedIn(child)));
  return names;
}
