// The instructor's page. Each section stands alone, and the menu is made from their list.

import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Concern, ShownSource } from '../../model/class';
import type { MarkingPage } from '../../model/marking';
import type { Result } from '../../model/result';
import {
  describeClass,
  groupConcerns,
  needsAttention,
  standingsOf,
  type ConcernGroup,
} from '../class-summary';
import type { Insights } from '../insights';
import { type ClassFinding, findingsOf, shareOf } from '../insights/findings';
import { distributionOf } from '../statistics';
import { CaseRates, Histogram } from './charts';
import { CoverageSection } from './coverage-section';
import { entry, studentEntries } from './entries';
import { SuspectGoldens, Failures } from './mistakes';
import { line, renderPage, styleOf } from './page';
import type { ClassView, Roster } from './page-data';
import { rosterOf } from './roster';
import { Standings } from './standings';
import { StudentLinks } from './student-links';
import { pageScript } from './script';
import { shownPairsOf, SimilarPairs } from './similar-pairs';
import { StudentTable } from './student-table';

export interface ClassPage {
  title: string;
  insights: Insights;
  concerns: Concern[];
  /** Asked once for each student, in turn, so that the class's code is never all in memory. */
  sourcesOf(result: Result): ShownSource[];
}

/** A section without a body is left out. `short` is its name in the menu, if it is there. */
type Section = [id: string, heading: string, short: string, body: ComponentChildren];

const MOST_FINDINGS = 4;
const LEADS: Record<ClassFinding['kind'], [label: string, section: string]> = {
  golden: ['Check the rubric', 'goldens'],
  package: ['Check the packages', 'students'],
  failure: ['Go over in class', 'failures'],
  similarity: ['Take a look', 'similar'],
  coverage: ['Untested code', 'coverage'],
  case: ['Look at this case', 'cases'],
};

const SHEETS = ['feedback.css', 'class.css', 'roster.css', 'listing.css', 'viewer.css'];

/** The page in pieces. It holds no time or path, so the same class gives the same bytes. */
export function renderClassPage(page: ClassPage): Iterable<string> {
  const { parts, ...report } = classViewOf(page);
  function* data(): Iterable<string> {
    yield entry('report', report);
    yield* studentEntries(page.insights.results, page.sourcesOf);
  }
  const body = <Body parts={parts} roster={report.roster} />;
  const script = { code: pageScript('main'), data: data() };
  return renderPage(`${page.title}: class report`, SHEETS, body, script);
}

/** The same page for `katabook mark`. It is empty, and its script asks the server for the rest. */
export function renderMarkingPage(title: string): MarkingPage {
  const [script, sheets] = [pageScript('marking/main'), [...SHEETS, 'marking.css']];
  const html = renderPage(`${title}: marking`, sheets, <Body parts={[]} />, {
    code: script,
    data: [],
    allows: "connect-src 'self'; img-src 'self' data:; frame-src 'self'; ",
  });
  return { html: [...html].join(''), script, style: styleOf(sheets) };
}

/** All of the report but the students' feedback and source. */
export function classViewOf(page: ClassPage): ClassView {
  const { title, insights } = page;
  const links = new StudentLinks(insights.results);
  const sections = sectionsOf(page, links).filter(([, , , body]) => body);
  const header = (
    <header>
      <div>
        <h1>{line(title)}</h1>
        <p class="quiet">
          {line(describeClass(links.results))}. For staff only: it shows hidden cases.
        </p>
      </div>
      <nav>{sections.map(([id, , short]) => short && <a href={`#${id}`}>{short}</a>)}</nav>
    </header>
  );
  const drawn = sections.map(([id, heading, , body]) => (
    <section id={id}>
      <h2>{heading}</h2>
      {body}
    </section>
  ));
  const at = sections.findIndex(([id]) => id === 'students');
  const parts = [header, drawn.slice(0, at), drawn.slice(at + 1)];
  const { inGroups, others } = shownPairsOf(insights.similarity);
  return {
    parts: parts.map((part) => renderToString(<>{part}</>)),
    roster: rosterOf(links, insights.cases),
    pairs: [...inGroups.flat(), ...others].map((pair) => ({
      title: `Side by side: ${shareOf(pair)}% alike`,
      sides: pair.sides.map(([id]) => links.indexOf(id!)),
      passages: pair.passages,
    })),
  };
}

/** The script draws in #marking, #students and #app. */
function Body({ parts, roster }: { parts: string[]; roster?: Roster }): VNode {
  const [header, above, below] = [0, 1, 2].map((index) => (
    <div class="part-of-page" dangerouslySetInnerHTML={{ __html: parts[index] ?? '' }} />
  ));
  return (
    <>
      {header}
      <noscript>
        <p class="notice">Sorting, filtering and opening a student need JavaScript.</p>
      </noscript>
      <div id="marking" />
      {above}
      <div id="students">{roster && <StudentTable roster={roster} view={{}} />}</div>
      {below}
      <div id="app" />
    </>
  );
}

function sectionsOf({ insights, concerns }: ClassPage, links: StudentLinks): Section[] {
  const { results, cases, suspects, failures, coverage, similarity } = insights;
  const distribution = distributionOf(results);
  const groups = groupConcerns(concerns);
  const toDo = groups.length > 0 && <Concerns groups={groups} links={links} />;
  const goldens = suspects.length > 0 && <SuspectGoldens suspects={suspects} links={links} />;
  const common = failures.length > 0 && <Failures failures={failures} links={links} />;
  const reach = cases.length > 0 && <CoverageSection coverage={coverage} links={links} />;
  const similar = similarity.compared > 0 && <SimilarPairs {...similarity} links={links} />;
  return [
    ['findings', 'What to look at first', '', <Findings {...{ insights, concerns, links }} />],
    ['concerns', 'What needs a person', 'To do', toDo],
    ['scores', 'Scores', 'Scores', distribution && <Histogram {...distribution} of="Score" />],
    ['cases', 'Cases', 'Cases', cases.length > 0 && <CaseRates cases={cases} />],
    ['goldens', 'Goldens that are probably wrong', 'Goldens', goldens],
    ['failures', 'Common failures', 'Failures', common],
    ['students', 'Students', 'Students', true],
    ['coverage', 'Coverage', 'Coverage', reach],
    ['similar', 'Similar code', 'Similar code', similar],
  ];
}

function Findings(
  props: Pick<ClassPage, 'insights' | 'concerns'> & { links: StudentLinks },
): VNode {
  const { insights, concerns, links } = props;
  const findings = findingsOf(insights).slice(0, MOST_FINDINGS);
  const standings = standingsOf(insights.results);
  const isQuiet = findings.length + concerns.length === 0 && !needsAttention(insights.results);
  return (
    <>
      {isQuiet && <p>Nothing stands out.</p>}
      {findings.length > 0 && (
        <ol class="findings">
          {findings.map(({ kind, message }) => (
            <li class={`hint about-${kind}`}>
              <a href={`#${LEADS[kind][1]}`}>{LEADS[kind][0]}</a>
              <p>{line(message)}</p>
            </li>
          ))}
        </ol>
      )}
      <Standings all={standings} links={links} />
    </>
  );
}

function Concerns({ groups, links }: { groups: ConcernGroup[]; links: StudentLinks }): VNode {
  return (
    <ol class="concerns">
      {groups.map(({ message, students, commands }) => (
        <li>
          {students.length > 0 && <p>{links.list(students)}</p>}
          <p class="prose">{links.inMessage(message)}</p>
          {/* A command names this run's folders, so it would make the page differ between runs. */}
          {commands.length > 0 && (
            <p class="quiet">
              Run the command that <code>katabook grade</code> prints for this.
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}
