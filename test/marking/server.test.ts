import { request } from 'node:http';
import { expect } from 'chai';
import type { WorkFile } from '../../graders/model/marking';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';
import { closePages, type Room, roomIn } from './support';

const SCRIPT = '<script>alert(1)</script>';
const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const MEAN = 'def mean(xs):\n    total = sum(xs)\n    return total / len(xs)\n';
const notebook = (...cells: object[]) =>
  JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 });
const REPORT = `<checkstyle><file name="mean.py"><error line="2" message="Vague" source="N1"/></file></checkstyle>`;

describe('the marking server', () => {
  needs('bubblewrap', 'python');
  let room: Room;
  let page: Awaited<ReturnType<Room['open']>>;
  before(async function () {
    room = roomIn(
      courseWith({
        exercise: 'languages: { python: { files: [mean.py], optional: [README.md, report.pdf] } }',
        cases: `
          - { name: Mean, points: 2, call: Mean.mean, rows: [{ args: [[1, 3]], returns: 2.0 }] }
          - name: Lint
            tool:
              run: |
                if grep -q '^    total' mean.py; then echo '${REPORT}'; else echo '<checkstyle/>'; fi
              report: checkstyle
          - { name: Style, points: 2, manual: true }
          `,
        course: {
          'solutions/sample/python/mean.py': MEAN.replaceAll('total', 'whole'),
          'class/ada/mean.py': MEAN,
          'class/ada/README.md': `# Hi\n\n${SCRIPT} [here](https://example.org/a) ![plot](plot.png) ![far](https://example.org/b.png)\n\n| a |\n|--:|\n| 1 |\n`,
          'class/ada/report.pdf': '%PDF-1.4\n',
          'class/ada/plot.png': Buffer.from(PNG, 'base64'),
          'class/ada/page.html': SCRIPT,
          'class/ada/drawing.svg': `<svg xmlns="http://www.w3.org/2000/svg">${SCRIPT}</svg>`,
          'class/bo/mean.ipynb': notebook(
            { cell_type: 'markdown', source: `*Prose* ${SCRIPT}`, metadata: {} },
            {
              cell_type: 'code',
              source: `# Mine.\n${MEAN}`,
              metadata: {},
              outputs: [
                { output_type: 'display_data', data: { 'image/png': PNG } },
                {
                  output_type: 'display_data',
                  data: { 'text/html': SCRIPT, 'application/json': {}, 'text/plain': ['a', 'b'] },
                },
                { output_type: 'display_data', data: { 'application/javascript': 'alert(1)' } },
              ],
            },
          ),
          'class/cy/one/mean.py': MEAN,
          'class/cy/two/mean.py': 'def mean(xs):\n    return 0\n',
        },
      }),
    );
    await room.grade('class');
    expect(room.results().ada.reason).to.equal('Still to be marked: Style.');
    page = await room.open();
  });
  after(closePages);

  const statusOf = (url: string, method: string, headers: object) =>
    new Promise((resolve, reject) =>
      request(url, { method, headers: { ...headers } }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on('error', reject)
        .end(method === 'POST' ? '{"type":"mark","student":"ada","mark":{"points":0}}' : undefined),
    );

  it('answers only its own page, at its own address', async () => {
    const { origin, hostname, port } = new URL(page.url);
    const [action, json] = [`${page.url}api/action`, { 'content-type': 'application/json' }];
    expect(hostname).to.equal('127.0.0.1');
    for (const [status, url, method, headers] of [
      [200, `${page.url}api/class`, 'GET', {}],
      [404, `${origin}/`, 'GET', {}],
      [404, `${origin}/api/class`, 'GET', {}],
      [404, `${origin}/${'0'.repeat(32)}/api/class`, 'GET', {}],
      [403, `${page.url}api/class`, 'GET', { host: `example.org:${port}` }],
      [403, `${page.url}api/class`, 'GET', { origin: 'http://example.org' }],
      [403, action, 'POST', json],
      [403, action, 'POST', { ...json, origin: 'null' }],
      [415, action, 'POST', { origin, 'content-type': 'text/plain' }],
      [404, action, 'GET', {}],
    ] as const)
      expect(await statusOf(url, method, headers), `${url} ${JSON.stringify(headers)}`).to.equal(
        status,
      );
    expect((await page.student('ada')).marks).to.deep.equal([]);
    const policy = (await fetch(page.url)).headers.get('content-security-policy');
    expect(policy)
      .to.match(/^default-src 'none'; script-src 'sha256-[^' ]+';/)
      .and.include("frame-ancestors 'none'");
  });

  it("shows a student's files, and sends none of their markup", async () => {
    const { files, result } = await page.student('ada');
    const file = (path: string) =>
      files.find((each) => each.path === path) as WorkFile & Record<string, string>;
    expect(files[0]).to.include({ path: 'mean.py', source: true, kind: 'text', text: MEAN });
    const { findings } = result.cases.find(({ name }) => name === 'Lint').parts[0];
    expect(findings).to.deep.equal([{ rule: 'N1', message: 'Vague', file: 'mean.py', line: 2 }]);
    expect(file('README.md').html)
      .to.include('<h1>Hi</h1>')
      .and.include(`<img src="${file('plot.png').url.replace('&', '&amp;')}"`);
    expect(file('README.md').html).not.to.match(/<script|href=|style=|src="http/);
    const headersOf = async (path: string) =>
      Object.fromEntries((await fetch(page.url + file(path).url)).headers);
    expect(await headersOf('report.pdf')).to.include({
      'content-type': 'application/pdf',
      'x-content-type-options': 'nosniff',
    });
    expect((await headersOf('drawing.svg'))['content-security-policy']).to.match(
      /default-src 'none'.*sandbox/,
    );
    const types = await Promise.all(
      files.map(async (_, index) =>
        (await fetch(`${page.url}api/file?id=ada&index=${index}`)).headers.get('content-type'),
      ),
    );
    expect(file('page.html').kind).to.equal('text');
    expect(types.join()).not.to.match(/html|text/);
  });

  it("shows a notebook's prose and plots, and marks its cells", async () => {
    const [shown] = (await page.student('bo')).files;
    const [prose, code] = shown.kind === 'notebook' ? shown.cells : [];
    expect(prose.html).to.equal('<p><em>Prose</em> &lt;script&gt;alert(1)&lt;/script&gt;</p>\n');
    expect(code.outputs).to.deep.equal([
      { image: `data:image/png;base64,${PNG}` },
      { text: 'ab' },
      { text: '(An output that is not shown.)' },
    ]);

    const { id } = (await page.groups()).groups.find(({ kind }) => kind === 'structure');
    await page.mark('ada', { comment: 'Vague', place: { file: 'mean.py', line: 2 } }, id);
    const [{ place }] = (await page.student('bo')).marks;
    expect(place).to.deep.equal({ file: 'mean.ipynb', cell: 2, line: 3 });
    await page.settled();
    expect(room.read('out/feedback/bo.txt')).to.match(
      /mean.ipynb, cell 2, line 3: "Vague" \(ann\)\n +\| total = sum/,
    );
  });

  it('takes the choice of a file for ungraded work, which the next grade honours', async () => {
    const { row, files } = await page.student('cy');
    expect(row.status).to.equal('ungraded');
    expect(files.map(({ path }) => path)).to.have.members(['one/mean.py', 'two/mean.py']);
    for (const path of ['two/mean.py', 'one/mean.py'])
      await page.act({ type: 'choose', student: 'cy', file: { name: 'mean.py', path } });
    expect((await page.settled()).problems.join()).to.include('Run "katabook grade"');
    await room.grade();
    const { students, problems } = await page.state();
    expect(students[2]).to.include({ status: 'incomplete', earned: 2 });
    expect(problems).to.deep.equal([]);
  });

  it('comes back at the same address', async () => {
    await page.close();
    expect((await room.open()).url).to.equal(page.url);
  });
});
