// The instructor's page. Each section stands alone, and the menu is made from their list.

import type { VNode } from 'preact';
import type { Concern } from '../../model/class';
import type { Result } from '../../model/result';
import { describeClass, groupConcerns, type ConcernGroup } from '../class-summary';
import { printable } from '../printable';
import { distributionOf, figuresOfCases } from '../statistics';
import { describeStudent } from '../wording';
import { CaseRates, Histogram } from './charts';
import { line, renderPage } from './page';
import { StudentLink, StudentTable, type Pages } from './student-table';

export interface ClassPage {
  title: string;
  results: Result[];
  concerns: Concern[];
  pages: Pages;
}

/** It holds no time or path, so the same class gives the same bytes. */
export function renderClassPage({ title, results, concerns, pages }: ClassPage): string {
  const distribution = distributionOf(results);
  const cases = figuresOfCases(results);
  const sections = [
    {
      id: 'concerns',
      heading: 'What needs a person',
      body: <Concerns groups={groupConcerns(concerns)} pages={pages} />,
    },
    { id: 'scores', heading: 'Scores', body: distribution && <Histogram {...distribution} /> },
    { id: 'cases', heading: 'Cases', body: cases.length > 0 && <CaseRates cases={cases} /> },
    {
      id: 'students',
      heading: 'Students',
      body: results.length > 0 && <StudentTable results={results} cases={cases} pages={pages} />,
    },
  ].filter(({ body }) => body);

  return renderPage(
    `${title}: class report`,
    'class.css',
    <>
      <header>
        <div>
          <h1>{line(title)}</h1>
          <p class="quiet">{line(describeClass(results))}</p>
        </div>
        <nav>
          {sections.map(({ id, heading }) => (
            <a href={`#${id}`}>{heading}</a>
          ))}
        </nav>
      </header>
      {sections.map(({ id, heading, body }) => (
        <section id={id}>
          <h2>{heading}</h2>
          {body}
        </section>
      ))}
    </>,
  );
}

function Concerns({ groups, pages }: { groups: ConcernGroup[]; pages: Pages }): VNode {
  if (groups.length === 0) return <p>Nothing.</p>;
  return (
    <ol>
      {groups.map(({ message, students, commands }) => (
        <li>
          {students.length > 0 && (
            <p>
              {students.map((student, i) => (
                <>
                  {i > 0 && ', '}
                  <StudentLink page={pages.get(student.id)} label={describeStudent(student)} />
                </>
              ))}
            </p>
          )}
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
