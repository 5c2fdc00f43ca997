// The instructor's page. Each section stands alone, and the menu is made from their list.

import type { ComponentChildren, VNode } from 'preact';
import type { Concern, ShownSource } from '../../model/class';
import type { Result } from '../../model/result';
import { describeClass, groupConcerns, type ConcernGroup } from '../class-summary';
import type { Insights } from '../insights';
import { type ClassFinding, findingsOf } from '../insights/findings';
import { printable } from '../printable';
import { distributionOf } from '../statistics';
import { CaseRates, Histogram } from './charts';
import { CoverageSection } from './coverage-section';
import { pairEntry, studentEntry } from './entries';
import { SuspectGoldens, Failures } from './mistakes';
import { line, renderPage } from './page';
import { StudentLinks } from './student-links';
import { pageScript } from './script';
import { MOST_PAIRS, SimilarPairs } from './similar-pairs';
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

/** The page in pieces. It holds no time or path, so the same class gives the same bytes. */
export function renderClassPage(page: ClassPage): Iterable<string> {
  const { title, insights } = page;
  const links = new StudentLinks(insights.results);
  const sections = sectionsOf(page, links).filter(([, , , body]) => body);
  const body = (
    <>
      <header>
        <div>
          <h1>{line(title)}</h1>
          <p class="quiet">
            {line(describeClass(links.results))}. For staff only: it shows hidden cases.
          </p>
        </div>
        <nav>{sections.map(([id, , short]) => short && <a href={`#${id}`}>{short}</a>)}</nav>
      </header>
      <noscript>
        <p class="notice">Sorting, filtering and opening a student need JavaScript.</p>
      </noscript>
      {sections.map(([id, heading, , body]) => (
        <section id={id}>
          <h2>{heading}</h2>
          {body}
        </section>
      ))}
      <Viewer />
    </>
  );
  const styleSheets = ['feedback.css', 'class.css', 'roster.css', 'viewer.css'];
  const script = { code: pageScript(), data: entriesOf(page, links) };
  return renderPage(`${title}: class report`, styleSheets, body, script);
}

function sectionsOf({ insights, concerns }: ClassPage, links: StudentLinks): Section[] {
  const { results, cases, suspects, failures, coverage, similarity } = insights;
  const distribution = distributionOf(results);
  const groups = groupConcerns(concerns);
  const toDo = groups.length > 0 && <Concerns groups={groups} links={links} />;
  const goldens = suspects.length > 0 && <SuspectGoldens suspects={suspects} links={links} />;
  const common = failures.length > 0 && <Failures failures={failures} links={links} />;
  const students = results.length > 0 && <StudentTable links={links} cases={cases} />;
  const reach = cases.length > 0 && <CoverageSection coverage={coverage} links={links} />;
  const similar = similarity.compared > 0 && <SimilarPairs {...similarity} links={links} />;
  return [
    ['findings', 'What to look at first', '', <Findings all={findingsOf(insights)} />],
    ['concerns', 'What needs a person', 'To do', toDo],
    ['scores', 'Scores', 'Scores', distribution && <Histogram {...distribution} of="Score" />],
    ['cases', 'Cases', 'Cases', cases.length > 0 && <CaseRates cases={cases} />],
    ['goldens', 'Goldens that are probably wrong', 'Goldens', goldens],
    ['failures', 'Common failures', 'Failures', common],
    ['students', 'Students', 'Students', students],
    ['coverage', 'Coverage', 'Coverage', reach],
    ['similar', 'Similar code', 'Similar code', similar],
  ];
}

function* entriesOf({ insights, sourcesOf }: ClassPage, links: StudentLinks): Iterable<string> {
  const files: string[][] = [];
  for (const [index, result] of links.results.entries()) {
    const sources = sourcesOf(result);
    files.push(sources.map(({ file }) => file));
    yield studentEntry(index, result, sources);
  }
  for (const [index, pair] of insights.similarity.pairs.slice(0, MOST_PAIRS).entries())
    yield pairEntry(index, pair, links, (student) => files[student] ?? []);
}

function Findings({ all }: { all: ClassFinding[] }): VNode {
  if (all.length === 0) return <p>Nothing stands out.</p>;
  return (
    <ol class="findings">
      {all.slice(0, MOST_FINDINGS).map(({ kind, message }) => (
        <li class={`hint about-${kind}`}>
          <a href={`#${LEADS[kind][1]}`}>{LEADS[kind][0]}</a>
          <p>{line(message)}</p>
        </li>
      ))}
    </ol>
  );
}

function Concerns({ groups, links }: { groups: ConcernGroup[]; links: StudentLinks }): VNode {
  return (
    <ol class="concerns">
      {groups.map(({ message, students, commands }) => (
        <li>
          {students.length > 0 && <p>{links.list(students)}</p>}
          <p class="prose">{printable(message)}</p>
          {/* A command names this run's folders, so it would make the page differ between runs. */}
          {commands.length > 0 && (
            <p class="quiet">
              <code>katabook grade</code> prints the command for this.
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}

/** browser/viewer.ts fills it. */
function Viewer(): VNode {
  return (
    <dialog id="viewer" aria-labelledby="viewer-title">
      <div class="viewer-bar">
        <h2 id="viewer-title" />
        <span id="steps">
          <button id="previous">Previous</button>
          <output id="position" class="quiet" />
          <button id="next">Next</button>
        </span>
        <button id="close">Close</button>
      </div>
      <div id="panes" />
    </dialog>
  );
}
