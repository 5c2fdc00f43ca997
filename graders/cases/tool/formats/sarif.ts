import { unescape } from 'node:querystring';
import * as z from 'zod';
import type { ToolFinding } from '../../../model/result';
import { jsonIn } from './documents';
import type { FindingFormat } from './format';

const text = z.string().nullish();
const artifact = z.object({ uri: text, index: z.int().optional() });
const region = z.object({ startLine: z.int().optional(), startColumn: z.int().optional() });
const physicalLocation = z.object({ artifactLocation: artifact, region }).partial();
const resultSchema = z.object({
  ruleId: text,
  kind: text,
  level: text,
  message: z.object({ text, id: text }),
  locations: z.array(z.object({ physicalLocation }).partial()).optional(),
  suppressions: z.array(z.object({ kind: text })).nullish(),
});
const runSchema = z.object({
  // A run that failed has none, or says so.
  results: z.array(resultSchema),
  invocations: z.array(z.object({ executionSuccessful: z.literal(true).optional() })).optional(),
  artifacts: z.array(z.object({ location: artifact.optional() })).optional(),
});
const logSchema = z.object({ runs: z.array(runSchema).min(1) });

type SarifResult = z.infer<typeof resultSchema>;

export const sarif: FindingFormat = (written) =>
  jsonIn(written, logSchema)?.runs.flatMap((run) =>
    run.results.filter(isFault).map((result) => findingOf(result, run)),
  );

/** A suppression in the source is the student's own, so it does not count. */
function isFault({ kind, level, suppressions }: SarifResult): boolean {
  const isWaived = suppressions?.some((one) => one.kind === 'external');
  return (kind ?? 'fail') === 'fail' && level !== 'none' && !isWaived;
}

function findingOf(result: SarifResult, { artifacts }: z.infer<typeof runSchema>): ToolFinding {
  const { artifactLocation, region } = result.locations?.[0]?.physicalLocation ?? {};
  const uri = artifactLocation?.uri ?? artifacts?.[artifactLocation?.index ?? -1]?.location?.uri;
  return {
    file: uri ? unescape(uri.replace(/^file:/, '')) : undefined,
    line: region?.startLine,
    column: region?.startColumn,
    rule: result.ruleId ?? undefined,
    message: result.message.text ?? result.message.id ?? '',
  };
}
