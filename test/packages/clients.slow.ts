import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { languageById } from '../../graders/languages';
import { installPackages } from '../../graders/languages/packages';
import { type Files, folderWith } from '../support/files';
import { courseWith } from '../support/grade';
import { needsPackages } from '../support/needs';

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>course</groupId><artifactId>till</artifactId><version>1</version>
  <properties><gson>[2.11.0,2.11.1)</gson></properties>
  <dependencies>
    <dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>\${gson}</version><scope>test</scope></dependency>
  </dependencies>
</project>`;

describe("a project's own file", function () {
  this.timeout(900_000);
  const { KATABOOK_CACHE = '' } = process.env;
  beforeEach(() => void (process.env.KATABOOK_CACHE = folderWith()));
  afterEach(() => void (process.env.KATABOOK_CACHE = KATABOOK_CACHE));

  async function locked(id: string, file: string, packages: string, course: Files = {}) {
    const exercise = `languages: { ${id}: { files: [${file}], packages: ${packages} } }`;
    const cases = '- { name: A, call: A.b, rows: [{ args: [], returns: 1 }] }';
    const read = await readExercise(courseWith({ exercise, cases, course }), 'sample');
    return () => installPackages('sample', languageById(id), read.languages[id].packages);
  }

  it('is read by Maven, and installed again from the lock', async () => {
    needsPackages('java');
    const install = await locked('java', 'A.java', '{ file: pom.xml }', { 'pom.xml': POM });
    const first = await install();
    rmSync(first.classPath[0]);
    expect(await install()).to.eql(first);
    expect(first.classPath.filter(existsSync).map((jar) => basename(jar))).to.eql([
      'com.google.code.gson-gson-2.11.0.jar',
      'com.google.errorprone-error_prone_annotations-2.27.0.jar',
    ]);
    expect(readFileSync(join(first.folder, 'pom.xml'), 'utf8')).to.contain('<version>2.11.0<');
  });

  it('names the jar that Maven cannot find', async () => {
    needsPackages('java');
    const error = await locked('java', 'A.java', '[com.google.code.gson:gson:2.11.99]').catch(
      String,
    );
    expect(error).to.match(/Maven could not install.*gson:jar:2\.11\.99/s);
  });

  it('is read by pip, whose programs run from the cache', async () => {
    needsPackages('python');
    const install = await locked('python', 'a.py', '{ file: requirements.txt }', {
      'requirements.txt': '# Tools\r\n-r tools/all.txt\r\ncolorama; sys_platform == "none"\r\n',
      'tools/all.txt': 'pyflakes==3.2.0 \\\n  --hash=sha256:00',
    });
    rmSync(join((await install()).folder, 'pyflakes', 'api.py'));
    const { folder, bin, env } = await install();
    expect(readdirSync(folder)).to.include('pyflakes').and.not.include('colorama');
    const printed = execFileSync(join(bin, 'pyflakes'), ['--version'], {
      env: { ...env, PATH: bin },
    });
    expect(String(printed)).to.match(/^3\.2\.0/);
  });
});
