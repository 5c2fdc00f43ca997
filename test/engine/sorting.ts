// An exercise that asks for an efficient sort, with a good sort and an insertion sort in each language.

import { courseWith } from '../support/grade';

export const SORT_CASES = `
  - name: Sorts
    call: Sorter.median
    rows: [{ args: [9], returns: 5 }, { args: [200001], returns: 100001 }]`;

const java = (body: string) => `
  import java.util.Arrays;
  public class Sorter {
    public static int median(int n) {
      int[] a = new int[n];
      for (int i = 0; i < n; i++) a[i] = n - i;
      return sort(a)[n / 2];
    }
    static int[] sort(int[] a) { ${body} }
  }`;
const typescript = (body: string) => `
  export function median(n: number) { return sort(Array.from({ length: n }, (_, i) => n - i))[n >> 1]; }
  function sort(a: number[]): number[] { ${body} }`;
const python = (...body: string[]) =>
  [
    'def median(n): return sort(list(range(n, 0, -1)))[n // 2]',
    'def sort(a):',
    ...body.map((line) => `    ${line}`),
    '',
  ].join('\n');

const insertion = (int: string) =>
  `for (${int} i = 1; i < a.length; i++) for (${int} j = i; j > 0 && a[j - 1] > a[j]; j--) { ${int} t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; } return a;`;
const merge = (int: string) =>
  `for (${int} i = 0, j = 0; i + j < a.length; ) a[i + j] = j == r.length || (i < l.length && l[i] <= r[j]) ? l[i++] : r[j++]; return a;`;

export const SORTERS = {
  java: {
    file: 'Sorter.java',
    good: java(
      `if (a.length < 2) return a; int[] l = sort(Arrays.copyOf(a, a.length / 2)), r = sort(Arrays.copyOfRange(a, a.length / 2, a.length)); ${merge('int')}`,
    ),
    quadratic: java(insertion('int')),
  },
  typescript: {
    file: 'Sorter.ts',
    good: typescript(
      `if (a.length < 2) return a; const l = sort(a.slice(0, a.length >> 1)), r = sort(a.slice(a.length >> 1)); ${merge('let')}`,
    ),
    quadratic: typescript(insertion('let')),
  },
  python: {
    file: 'sorter.py',
    good: python('return sorted(a, key=lambda x: x + 0)'),
    heapsort: python(
      'from heapq import heapify, heappop',
      'heapify(a)',
      'return [heappop(a) for _ in range(len(a))]',
    ),
    quadratic: python(
      'for i in range(len(a)):',
      '    while i and a[i - 1] > a[i]: a[i - 1], a[i], i = a[i], a[i - 1], i - 1',
      'return a',
    ),
  },
};

export function sortingCourse(language: string, good = SORTERS[language].good): string {
  const { file } = SORTERS[language];
  return courseWith({
    exercise: `{ languages: { ${language}: { files: [${file}] } }, limits: { seconds: { timesReference: 20 } } }`,
    cases: SORT_CASES,
    course: { [`solutions/sample/${language}/${file}`]: good },
  });
}
