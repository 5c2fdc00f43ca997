// The class report's data, with the marks as they are now.

import { adviceFor, adviceOnPending, UNSHOWN_COMMANDS } from '../classwork/advice';
import type { Similarity } from '../model/class';
import { classViewOf } from '../reports/html';
import { insightsOf } from '../reports/insights';
import { findSimilar } from '../similarity/pairs';
import type { Names } from './names';
import type { View } from './state';

/** Marks do not change similarity. It is kept by `Names`, of which each grading of the class has its own. */
const similarities = new WeakMap<Names, Promise<Similarity>>();

export async function reportOf(view: View): Promise<unknown> {
  const { live, names } = view;
  if (!similarities.has(names)) similarities.set(names, similarityIn(view));
  const similarity = await similarities.get(names);
  const results = [...live.students.values()].map(({ result }) => names.resultOf(result));
  const concerns = [
    ...results.flatMap((result) => adviceFor(result, [], UNSHOWN_COMMANDS)),
    ...adviceOnPending(results, live.exercise, UNSHOWN_COMMANDS),
  ];
  const insights = insightsOf(results, similarity);
  return classViewOf({ title: live.exercise.title, insights, concerns, sourcesOf: () => [] });
}

function similarityIn({ live, names }: View): Promise<Similarity> {
  const works = live.sources.worksOf([...live.graded.earlier.values()]).map((work) => ({
    ...work,
    ids: work.ids.map((id) => names.idOf(id)),
    fingerprints: {
      ...work.fingerprints,
      files: names.hideIn(work.ids[0]!, work.fingerprints.files),
    },
  }));
  return findSimilar(live.exercise, works);
}
