import { childrenOf, xmlIn } from './documents';
import type { FindingFormat } from './format';

/** Checkstyle's XML, which many other linters write too. */
export const checkstyle: FindingFormat = (text) => {
  const files = xmlIn(text, ['checkstyle'], 'file');
  // Checkstyle gave up on that file, so having no findings means nothing.
  if (files?.some((file) => childrenOf(file, 'exception').length > 0)) return undefined;
  return files?.flatMap((file) =>
    childrenOf(file, 'error')
      .filter(({ attribs }) => attribs.severity !== 'ignore')
      .map(({ attribs: { line, column, source, message = '' } }) => ({
        file: file.attribs.name,
        line: Number(line),
        column: Number(column),
        rule: source?.replace(/^com\.puppycrawl\..*\.(\w+)Check$|^eslint\.rules\./, '$1'),
        message,
      })),
  );
};
