// One student's page: their result, the steps of a failure, and their source.

import type { ShownSource } from '../../model/class';
import type { Result } from '../../model/result';
import type { Trace } from '../../model/trace';
import { counted, describeStudent } from '../wording';
import { entry, notesOf } from './entries';
import { Feedback } from './feedback-page';
import { Comment, type LineNote, SourceFile } from './listing';
import { line, renderPage } from './page';
import { pageScript } from './script';
import { failureOf, Steps, stepperDataOf } from './steps';

export interface ShownWork {
  sources?: ShownSource[];
  /** It is shown only if its part is a visible failure of the result. */
  trace?: Trace;
}

/** The result must arrive already concealed. */
export function renderFeedbackPage(
  result: Result,
  title: string,
  { sources = [], trace }: ShownWork = {},
): string {
  const { student, language, score, max } = result;
  const failure = trace && failureOf(trace, result);
  const notes = sources.map(({ file }) => notesOn(file, result));
  const count = notes.flat().length;
  const body = (
    <>
      <header>
        <div>
          <h1>{line(title)}</h1>
          <p class="quiet">
            Feedback for <bdi>{line(describeStudent(student))}</bdi>
            {language && `, in ${line(language)}`}
          </p>
        </div>
        <p class="score">
          {score === null ? (
            'No score'
          ) : (
            <>
              <strong>{score}</strong> / {max}
            </>
          )}
        </p>
      </header>
      {sources.length > 0 && (
        <nav aria-label="On this page">
          {failure && <a href="#steps">Step through a failure</a>}{' '}
          <a href="#source">Your code{count > 0 && `, with ${counted(count, 'comment')}`}</a>
        </nav>
      )}
      <Feedback result={result} />
      {failure && <Steps trace={trace} part={failure} sources={sources} />}
      {sources.length > 0 && (
        <section id="source">
          <h2>Your code</h2>
          {sources.map((source, index) => (
            <SourceFile {...source} notes={notes[index]} />
          ))}
        </section>
      )}
    </>
  );
  const heading = `${title}: feedback for ${describeStudent(student)}`;
  const sheets = ['feedback.css', 'listing.css', 'student.css'];
  const script = failure && {
    code: pageScript('stepper'),
    data: [entry('recording', stepperDataOf(trace, sources))],
  };
  return [...renderPage(heading, sheets, body, script)].join('');
}

/** What the compiler, tools and markers say of a file's lines. */
function notesOn(file: string, result: Result): LineNote[] {
  const errors = result.compileErrors.map(({ file, cell, line, message }) => ({
    ...{ file, cell, line },
    ...{ kind: 'finding', title: 'Compile error', comment: message },
  }));
  return [...errors, ...notesOf(result)]
    .filter((note) => note.file === file)
    .map((note): LineNote => ({ ...note, content: <Comment {...note} /> }));
}
