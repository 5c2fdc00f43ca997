import type { Concern, Enrolment, Gradebook } from '../model/class';
import { conceal } from '../model/conceal';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { CLASS_REPORTS } from '../reports';
import type { Insights } from '../reports/insights';
import { hashOf } from '../system/hash';
import type { Cache } from './cache';
import { type Feedback, feedbackToReturn, writeFeedback } from './feedback-files';
import { fillGradebook, type GradebookOptions } from './fill-gradebook';
import { OutputWriter } from './output-writer';
import type { OutFolder } from './out-folder';
import { renderResults, RESULTS } from './results-file';
import type { SourceStore } from './source-store';

export interface OutputOptions extends GradebookOptions {
  /** Works everything out, and writes nothing. */
  dryRun?: boolean;
  /** Shows hidden cases in the students' feedback. */
  reveal?: boolean;
}

interface ClassOutputs {
  exercise: Exercise;
  results: Map<Enrolment, Result>;
  gradebook?: Gradebook;
  concerns: Concern[];
  earlier: Result[];
  insights: Insights;
}

/** Replaces each file atomically, and `results.json` last, so that it describes a finished run. */
export function writeOutputs(
  { out, cache, sources }: { out: OutFolder; cache: Cache; sources: SourceStore },
  graded: ClassOutputs,
  options: OutputOptions,
): { written: string[]; concerns: Concern[] } {
  const { exercise, gradebook, earlier, insights } = graded;
  const results = [...graded.results.values()];
  const all = [...graded.results].map(([enrolment, result]): Feedback => ({
    enrolment,
    result,
    digest: digestOf([exercise.title, options.reveal, { ...result, provenance: undefined }]),
    shown: () => (options.reveal ? result : conceal(result)),
  }));
  const filled = gradebook && fillGradebook(gradebook, exercise, all, options);
  const { returned, concerns: unreturned } = feedbackToReturn(all, exercise.title);
  const upload = gradebook && `gradebook${gradebook.extension}`;
  const concerns = [
    ...graded.concerns,
    ...(filled?.concerns ?? []),
    ...unreturned,
    ...staleGradebooks(out, upload),
  ];
  if (options.dryRun) return { written: [], concerns };

  const writer = new OutputWriter(out, cache);
  const written = writeFeedback(out, writer, exercise.title, { all, returned, earlier });
  const students = all.map(({ digest, result }) => [
    digest,
    result.provenance,
    sources.stampOf(result),
  ]);
  const inputs = digestOf([hashOf(exercise), students, insights.similarity, concerns]);
  const sourcesOf = sources.sourcesOf.bind(sources);
  for (const { file, render } of CLASS_REPORTS) {
    writer.writeIfChanged(file, inputs, () =>
      render({ exercise, results, insights, concerns, sourcesOf }),
    );
    written.push(file);
  }
  if (upload && filled) {
    out.write(upload, filled.bytes);
    written.push(upload);
  }
  writer.writeIfChanged(RESULTS, inputs, () => {
    if (earlier.length > 0 && earlier.map(digestOf).join() !== results.map(digestOf).join())
      out.write('results.previous.json', renderResults(exercise.id, earlier));
    return renderResults(exercise.id, results);
  });
  writer.close();
  sources.removeUnused(results);
  return { written: [...written, RESULTS, 'feedback/'], concerns };
}

function staleGradebooks(out: OutFolder, current: string | undefined): Concern[] {
  return out
    .names()
    .filter((name) => /^gradebook\.\w+$/.test(name) && name !== current)
    .map((name) => ({
      message: `${name} in the output folder is from an earlier run, and was not brought up to date. Give --gradebook before you upload it.`,
    }));
}

function digestOf(json: unknown): string {
  return hashOf(JSON.stringify(json));
}
