// The packages that a project's requirements.txt, pyproject.toml or setup.sh asks for.

import type { TextFile } from '../../../model/exercise';
import type { Conventions } from '../../authoring';

/** Katabook brings pytest, and the rest play no part in a test. */
const TOOLS =
  /^(pytest(-(cov|timeout|xdist|json-report|subtests))?|coverage|pylint|flake8|black|ruff|mypy|pip|setuptools|wheel|subprocess32)$/;
const NAMED = /^([a-z\d][\w.-]*)\s*($|[[(<>=!~;])/i;

/** Those of the standard library that tests often import. */
const STANDARD = `__future__ abc argparse ast asyncio base64 bisect builtins collections contextlib copy
  csv dataclasses datetime decimal difflib doctest enum filecmp fractions functools gc glob hashlib
  heapq importlib inspect io itertools json logging math multiprocessing numbers operator os pathlib
  pickle platform pprint queue random re runpy shutil signal socket sqlite3 statistics string struct
  subprocess sys tempfile textwrap threading time timeit traceback types typing unittest warnings`;
const LIBRARIES = `pytest mock gradescope_utils timeout_decorator parameterized hypothesis numpy pandas
  scipy matplotlib sklearn requests yaml PIL subprocess32 nose`;
const NOT_STUDENTS = new Set(`${STANDARD} ${LIBRARIES}`.split(/\s+/));

const nameOf = (item: string): string =>
  (NAMED.exec(item)?.[1] ?? '').toLowerCase().replaceAll('_', '-');

export const needsOf: Conventions['needsOf'] = ({ files, code }) => {
  const importsUtils =
    code.some(({ text }) => /^(from|import) gradescope_utils\b/m.test(text)) &&
    !code.some(({ path }) => path.includes('gradescope_utils/'));
  const asked = [...files.flatMap(requirementsIn), ...(importsUtils ? ['gradescope-utils'] : [])];
  const named = asked.filter((item) => NAMED.test(item) && !TOOLS.test(nameOf(item)));
  return {
    packages: named.filter(
      (item, index) => named.findIndex((other) => nameOf(other) === nameOf(item)) === index,
    ),
    unknown: asked.filter((item) => /https?:/.test(item) && !item.startsWith('-')),
  };
};

function requirementsIn({ path, text }: TextFile): string[] {
  const plain = text.replace(/\\\n/g, ' ').replace(/(^|\s)#.*|\s--hash[= ]\S+/gm, '');
  if (path.endsWith('.txt')) return plain.split('\n').map((line) => line.trim());
  if (path.endsWith('.sh'))
    return [...plain.matchAll(/\bpip3?(?:\.\d+)? install ([^\n;&|]*)/g)].flatMap(([, rest = '']) =>
      rest.replace(/(^|\s)-[reict]\s+\S+|['"]/g, ' ').split(/\s+/),
    );
  const list = /^\s*(?:dependencies|install_requires)\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]])*)/m.exec(
    plain,
  )?.[1];
  return [...(list ?? '').matchAll(/"([^"]+)"|'([^']+)'/g)].map(([, a, b]) => a ?? b ?? '');
}

export function subjectsOf({ text }: TextFile): string[] {
  return [...text.matchAll(/^\s*(?:from\s+(\w[\w.]*)\s+import\b|import\s+([\w.]+))/gm)]
    .map(([, from, whole]) => (from ?? whole ?? '').split('.'))
    .filter(([top = '']) => !NOT_STUDENTS.has(top))
    .map((names) => `${names.join('/')}.py`);
}
