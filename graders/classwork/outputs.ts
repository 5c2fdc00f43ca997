import { hashOfExercise } from '../engine/results';
import type { Concern, Enrolment } from '../model/class';
import type { Result } from '../model/result';
import { CLASS_REPORTS } from '../reports';
import type { Insights } from '../reports/insights';
import type { ClassInput, InputOptions } from './class-input';
import { type Feedback, feedbackToReturn, writeFeedback } from './feedback-files';
import { fillGradebook } from './fill-gradebook';
import type { Stores } from './grade-hand-ins';
import { digestOf, OutputWriter } from './output-writer';
import type { OutFolder } from './out-folder';
import { GRADES, uploadName } from './own-files';
import { PREVIOUS_RESULTS, renderResults, RESULTS } from './results-file';
import { removeUnusedSteps } from './step-store';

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
    return { enrolment, result, reveal };
  });
  const filled = gradebook && fillGradebook(gradebook, exercise, all, options);
  const { returned, concerns: unreturned } = feedbackToReturn(all, exercise.title);
  const upload = gradebook && uploadName(gradebook);
  const concerns = [...input.concerns, ...(filled?.concerns ?? []), ...unreturned];
  if (options.dryRun) return { written: [], concerns };

  const writer = new OutputWriter(out, cache);
  const stores = { out, writer, sources, steps };
  const written = writeFeedback(stores, exercise.title, { all, returned, earlier });
  const ofResults = digestOf(results);
  const stamps = digestOf(results.flatMap((result) => sources.stampOf(result) ?? []));
  const inputs = digestOf([
    ...[hashOfExercise(exercise), ofResults, stamps],
    ...[insights.similarity, digestOf(concerns)],
  ]);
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
    if (earlier.length > 0 && digestOf(earlier) !== ofResults)
      out.write(PREVIOUS_RESULTS, renderResults(exercise.id, earlier));
    return renderResults(exercise.id, results);
  });
  writer.close();
  sources.removeUnused(results);
  removeUnusedSteps(cache, steps ? results : []);
  input.removeUnused();
  return { written: [...written, RESULTS, 'feedback/'], concerns };
}
