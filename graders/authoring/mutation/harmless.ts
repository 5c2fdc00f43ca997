import * as z from 'zod';
import { onOneLine } from '../../cases/common/names';
import { scalar } from '../../cases/common/schemas';
import { CourseFiles } from '../../course/course-files';
import { validate } from '../../course/validate';
import type { MutantName } from '../../model/verification';
import { isFile } from '../../system/files';
import { type Field, namesIn } from '../../system/yaml';

/** An author's statement that a mutant, or all in a function or file, needs no case. */
export interface HarmlessMark {
  file: string;
  in?: string;
  /** Absent when it covers all of `in`, or of the file. */
  change?: { from: string; to: string; occurrence: number };
  reason: string;
  /** Where it is written, as `file:line`. */
  place: string;
}

const markSchema = z.strictObject({
  file: z.string().min(1),
  in: scalar.optional(),
  from: scalar.optional(),
  to: z
    .union([scalar, z.array(scalar).min(1)], {
      error: 'should be a line in quotes, "" for none, or a list of such',
    })
    .optional(),
  occurrence: z.int().min(1).optional(),
  reason: z.unknown().optional(),
});

export function harmlessFile(id: string): string {
  return `solutions/${id}/harmless.yaml`;
}

/** Throws a CourseError that lists every problem in the file. */
export function readHarmless(course: string, id: string): HarmlessMark[] {
  const files = new CourseFiles(course);
  const path = files.path(harmlessFile(id));
  if (isFile(path.replace(/aml$/, 'ml')) && !isFile(path))
    files.report({
      file: `solutions/${id}/harmless.yml`,
      message: 'Rename this to harmless.yaml.',
    });
  const root = isFile(path) ? files.readYaml(path) : undefined;
  if (root && !root.isList && root.data !== null)
    root.problem('The file should be a list of marks, each starting with "- file:".');
  const marks = (root?.items() ?? []).flatMap((field) =>
    validate(field, markSchema, 'A mark') ? readMark(field, harmlessFile(id)) : [],
  );
  files.throwProblems();
  return marks;
}

export function covers(mark: HarmlessMark, mutant: MutantName): boolean {
  const { change } = mark;
  if (mark.file !== mutant.file) return false;
  if (!change) return mark.in === undefined || `${mutant.in ?? ''}.`.startsWith(`${mark.in}.`);
  return (
    mark.in === mutant.in &&
    change.from === mutant.from &&
    change.to === mutant.to &&
    change.occurrence === (mutant.occurrence ?? 1)
  );
}

function readMark(field: Field, shownAs: string): HarmlessMark[] {
  const [from, to, occurrence] = [field.get('from'), field.get('to'), field.get('occurrence')];
  const reason = field.get('reason').data === null ? '' : onOneLine(field.get('reason').source());
  if (reason === '') field.get('reason').problem('Say in "reason" why this needs no case.');
  if (from.present !== to.present || (occurrence.present && !from.present))
    field.problem('A mark for one mutant needs both "from" and "to". Copy them from the report.');

  const mark = {
    file: field.get('file').source().trim().replaceAll('\\', '/').replace(/^\.\//, ''),
    in: field.get('in').present ? field.get('in').source().trim() : undefined,
    reason,
  };
  if (!from.present) return [{ ...mark, place: `${shownAs}:${field.line}` }];
  return namesIn(to).map((item) => ({
    ...mark,
    change: {
      from: onOneLine(from.source()),
      to: onOneLine(item.source()),
      occurrence: (occurrence.data as number | undefined) ?? 1,
    },
    place: `${shownAs}:${to.isList ? item.line : field.line}`,
  }));
}
