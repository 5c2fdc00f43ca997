// A generated class with cases to mark by hand, a tool's findings, and files of every kind.

import { stringify } from 'yaml';
import { generatedClass, idOf, type Plan, solutionOf } from '../generated-class';

export const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script>';
/** Has a README, a PDF and a notebook. */
export const WRITER = idOf(0);
/** Handed in two files that could be meant. */
export const UNGRADED = 'unclear';

const REFERENCE = 'solutions/board/typescript/Board.ts';
const MANUAL = `
# Marked by hand.
- name: Style
  points: 10
  manual:
    items:
      - { name: Unclear name, points: -1, most: 3, says: A name should say what the value is for. }
      - { name: Repeated code, points: -2, says: Give it a method of its own. }
      - { name: Needless branch, points: -0.5, says: A condition is already true or false. }
`;

/** Reports each line that has `==`, as a linter would. */
const LINT = `echo '<checkstyle><file name="Board.ts">'
grep -n ' == ' Board.ts | sed 's/:.*//; s|.*|<error line="&" severity="error" message="Use === here." source="eqeqeq"/>|'
echo '</file></checkstyle>'`;

const PLOT = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="80" onload="top.document.title=3">
<path d="M0 80L60 30L120 50L240 5" fill="none" stroke="teal" stroke-width="3"/></svg>`;

const NOTEBOOK = {
  nbformat: 4,
  nbformat_minor: 4,
  metadata: {},
  cells: [
    { cell_type: 'markdown', metadata: {}, source: `## Moves *counted*\n\n${MARKUP}` },
    {
      cell_type: 'code',
      metadata: {},
      execution_count: 1,
      source: 'moves = [2, 8, 6, 14]\nplot(moves)',
      outputs: [{ 'image/svg+xml': PLOT }, { 'text/html': MARKUP, 'text/plain': MARKUP }].map(
        (data) => ({ output_type: 'display_data', metadata: {}, data }),
      ),
    },
  ],
};

const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 120] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 44>> stream
BT /F 24 Tf 30 50 Td (My design notes) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF
`;

/** With the automatic cases whose names are given, or all. */
export function classToMark(plan: Plan, names?: string[]) {
  const files = generatedClass(plan);
  const cases = JSON.parse(files['fixtures/board/cases.yaml'] as string).filter(
    ({ name }) => names?.includes(name) ?? true,
  );
  const lint = { name: 'Lint', points: 2, tool: { run: LINT, report: 'checkstyle', each: 0.25 } };
  return {
    ...files,
    [REFERENCE]: (files[REFERENCE] as string).replaceAll(' == ', ' === '),
    'fixtures/board/cases.yaml': stringify([...cases, lint]) + MANUAL,
    [`class/${WRITER}/README.md`]: `# How it works\n\nEach piece has a **method**.\n\n${MARKUP}\n`,
    [`class/${WRITER}/design.pdf`]: PDF,
    [`class/${WRITER}/moves.ipynb`]: JSON.stringify(NOTEBOOK),
    [`class/${UNGRADED}/first/Board.ts`]: `// ${MARKUP}\n${solutionOf(900, plan)}`,
    [`class/${UNGRADED}/second/Board.ts`]: solutionOf(901, plan),
  };
}
