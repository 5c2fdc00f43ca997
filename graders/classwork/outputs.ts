import { hashOfExercise } from '../engine/results';
import type { Concern, Enrolment } from '../model/class';
import { conceal } from '../model/conceal';
import type { Result } from '../model/result';
import { CLASS_REPORTS } from '../reports';
import type { Insights } from '../reports/insights';
import { hashOf } from '../system/hash';
import type { ClassInput, InputOptions } from './class-input';
import { type Feedback, feedbackToReturn, writeFeedback } from './feedback-files';
import { fillGradebook } from './fill-gradebook';
import type { Stores } from './grade-hand-ins';
import { OutputWriter } from './output-writer';
import type { OutFolder } from './out-folder';
import { GRADES } from './own-files';
import { PREVIOUS_RESULTS, renderResults, RESULTS } from './results-file';

/** Replaces each file atomically, and `results.json` last, so that it describes a finished run. */
export function writeOutputs(
  { out, cache, sources, steps }: Stores & { out: OutFolder },
  input: ClassInput,
  graded: { results: Map<Enrolment, Result>; insights: Insights },
  options: InputOptions & { reveal?: boolean },
): { written: string[]; concerns: Concern[] } {
  const [{ exercise }, { gradebook, own }, { insights }] = [options, input, graded];
  const [earlier, results] = [[...input.earlier.values()], [...graded.results.values()]];
  const all = [...graded.results].map(([enrolment, result]): Feedback => {
    const reveal = Boolean(options.reveal) && (!options.only || input.chosen.has(enrolment));
    const digest = digestOf([exercise.title, reveal, { ...result, provenance: undefined }]);
    const work = {
      stamp: [sources.stampOf(result), steps?.stampOf(result)].join(),
      read: () => ({ sources: sources.sourcesOf(result), trace: steps?.traceOf(result) }),
    };
    return { enrolment, result, digest, work, shown: () => (reveal ? result : conceal(result)) };
  });
  const filled = gradebook && fillGradebook(gradebook, exercise, all, options);
  const { returned, concerns: unreturned } = feedbackToReturn(all, exercise.title);
  const upload = gradebook && `gradebook${gradebook.extension}`;
  const concerns = [...input.concerns, ...(filled?.concerns ?? []), ...unreturned];
  if (options.dryRun) return { written: [], concerns };

  const writer = new OutputWriter(out, cache);
  const written = writeFeedback(out, writer, exercise.title, { all, returned, earlier });
  const students = all.map(({ digest, result }) => [
    digest,
    result.provenance,
    sources.stampOf(result),
  ]);
  const inputs = digestOf([hashOfExercise(exercise), students, insights.similarity, concerns]);
  const sourcesOf = sources.sourcesOf.bind(sources);
  for (const { file, render } of CLASS_REPORTS) {
    const content = (): Iterable<string> =>
      render({ exercise, results, insights, concerns, sourcesOf });
    if (file === GRADES) own.write(file, [...content()].join(''));
    else writer.writeIfChanged(file, inputs, content);
    written.push(file);
  }
  if (upload && filled) {
    own.write(upload, filled.bytes);
    written.push(upload);
  }
  writer.writeIfChanged(RESULTS, inputs, () => {
    if (earlier.length > 0 && earlier.map(digestOf).join() !== results.map(digestOf).join())
      out.write(PREVIOUS_RESULTS, renderResults(exercise.id, earlier));
    return renderResults(exercise.id, results);
  });
  writer.close();
  sources.removeUnused(results);
  return { written: [...written, RESULTS, 'feedback/'], concerns };
}

function digestOf(json: unknown): string {
  return hashOf(JSON.stringify(json));
}
