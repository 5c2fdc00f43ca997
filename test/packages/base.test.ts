import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needsPackages } from '../support/needs';

const SAMPLES = {
  python: {
    packages: ['inflection==0.5.1'],
    locked: { inflection: '0.5.1' },
    files: {
      'words.py': 'import inflection\ndef convert(text): return inflection.camelize(text, False)',
    },
  },
  typescript: {
    packages: ['lodash@4.17.21'],
    locked: { lodash: '4.17.21' },
    files: {
      'Words.ts': `import _ from 'lodash';\nexport const convert = (text: string) => _.camelCase(text);`,
    },
  },
  java: {
    packages: ['com.google.code.gson:gson:2.11.0'],
    locked: {
      'com.google.code.gson:gson': '2.11.0',
      'com.google.errorprone:error_prone_annotations': '2.27.0',
    },
    files: {
      'Words.java': `
        public class Words {
          public static String convert(String text) {
            return new com.google.gson.Gson().fromJson("'" + text.replace("_w", "W") + "'", String.class);
          }
        }`,
    },
  },
};
const CASES =
  '- { name: Convert, call: Words.convert, rows: [{ args: [two_words], returns: twoWords }, { args: [a], returns: a }] }';

describe('packages', function () {
  this.timeout(600_000);

  for (const [id, { packages, locked, files }] of Object.entries(SAMPLES)) {
    it(`are installed, locked and imported in ${id}`, async () => {
      needsPackages(id);
      const exercise = JSON.stringify({
        languages: { [id]: { files: Object.keys(files), packages } },
      });
      const course = courseWith({ exercise, cases: CASES });
      const result = await sharedGrader().grade(
        await readExercise(course, 'sample'),
        submissionOf(files),
      );
      expect(statuses(result), JSON.stringify(result.cases)).to.eql(['passed', 'passed']);
      const lock = readFileSync(join(course, 'exercises/sample/packages.lock.json'), 'utf8');
      expect(JSON.parse(lock).languages[id].versions).to.eql(locked);
      expect(lock).not.to.match(/registry|"resolved"/);
    });
  }
});
