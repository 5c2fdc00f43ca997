import { expect } from 'chai';
import { jsonSchemas } from '../../graders/authoring/schemas';
import { readExercise } from '../../graders/course/exercise';
import { courseWith } from '../support/grade';

const VALUES = { release: 17, libraries: [], flags: '-O2' };
const LANGUAGES = {
  java: { file: 'Main.java', takes: ['release', 'libraries'] },
  python: { file: 'main.py', takes: ['libraries'] },
  typescript: { file: 'main.ts', takes: [] as string[] },
  c: { file: 'main.c', takes: ['flags'] },
  cpp: { file: 'main.cpp', takes: ['flags'] },
  ruby: { file: 'main.rb', takes: [] as string[] },
};

function problemsWith(languages: object): Promise<string> {
  const course = courseWith({
    exercise: JSON.stringify({ languages }),
    cases: '- { name: A, run: main, stdout: a }',
  });
  return readExercise(course, 'sample').then(() => '', String);
}

describe("a language's keys", () => {
  for (const [id, { file, takes }] of Object.entries(LANGUAGES)) {
    it(`are refused in ${id} if they are another language's, by the reader and by editors`, async () => {
      const { definitions } = JSON.parse(JSON.stringify(jsonSchemas()['exercise.schema.json']));
      const { properties, additionalProperties } = definitions.languages;
      const schema = definitions[properties[id]?.$ref.split('/').pop()] ?? additionalProperties;
      expect(schema.additionalProperties).to.equal(false);
      for (const [key, value] of Object.entries(VALUES)) {
        const setup = { files: [file], [key]: value, ...(id === 'ruby' && { run: 'ruby {main}' }) };
        const problems = await problemsWith({ [id]: setup });
        if (takes.includes(key)) expect(problems).to.equal('');
        else expect(problems).to.include(`exercise.yaml:1: "${key}" does nothing`);
        expect(key in schema.properties, key).to.equal(takes.includes(key));
      }
    });
  }

  it('must name a source among the files, and none that is never read', async () => {
    expect(await problemsWith({ java: { files: ['Main.jav'] } })).to.include(
      'should be a Java file',
    );
    expect(await problemsWith({ java: { files: ['Main.java', '.env'] } })).to.include(
      'is never read',
    );
  });
});
