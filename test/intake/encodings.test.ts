import { expect } from 'chai';
import { encode } from 'iconv-lite';
import { readExercise } from '../../graders/course/exercise';
import { zipOf } from '../support/downloads';
import { courseWith, grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

const PRINTS = '- { name: Prints, run: main, stdout: ok }';
const RICH_TEXT = '{\\rtf1\\ansi print("ok")}';
const STRAY = Buffer.concat([Buffer.from('# chef'), Buffer.of(0x92), Buffer.from('s\n"café"')]);

describe("a file under a source's name", () => {
  const formats = {
    'rich text': RICH_TEXT,
    'a PDF': '%PDF-1.7\n',
    'a zip archive': zipOf({ 'main.py': 'print("ok")' }),
    'a Word document': zipOf({ 'word/document.xml': '<w/>' }),
    'a Word or other Office document': Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    'a Jupyter notebook': '{\n "cells": [], "nbformat": 4 }',
    'a web page': '<!DOCTYPE html>\n<p>print("ok")</p>',
    'binary data': Buffer.alloc(500),
  };
  for (const [format, content] of Object.entries(formats)) {
    it(`that is ${format} leaves the work ungraded, in every language`, async () => {
      const names = { python: 'main.py', java: 'Main.java', typescript: 'main.ts', c: 'main.c' };
      for (const [id, name] of Object.entries(names)) {
        const exercise = `languages: { ${id}: { files: [${name}] } }`;
        const { status, score, reason } = await grade(
          { [name]: content },
          { exercise, cases: PRINTS },
        );
        expect({ status, score }).to.eql({ status: 'ungraded', score: null });
        expect(reason).to.include(`${name} is ${format}`);
      }
    });
  }

  it('does so as a helper only if the code uses it', async () => {
    const written = { exercise: 'languages: { python: { files: [main.py] } }', cases: PRINTS };
    const used = await grade({ 'main.py': 'import extra', 'extra.py': RICH_TEXT }, written);
    expect(used.reason).to.include('extra.py is rich text');
    const unused = await grade({ 'main.py': 'print("ok")', 'extra.py': RICH_TEXT }, written);
    expect(statuses(unused)).to.eql(['passed']);
    expect(unused.notes).to.eql([
      'Left out extra.py: it is rich text (RTF), and not Python source code',
    ]);
  });

  it("does so with a word processor's extension added", async () => {
    const exercise = 'languages: { python: { files: [main.py, calc.py] } }';
    const result = await grade(
      { 'main.py': '', 'calc.py.rtf': RICH_TEXT },
      { exercise, cases: PRINTS },
    );
    expect(result.reason).to.include('calc.py.rtf is a document');
  });
});

describe('a stray byte', () => {
  it('in a source leaves the work ungraded, and is named', async () => {
    const { status, reason } = await grade({ 'main.py': STRAY }, { cases: PRINTS });
    expect(status).to.equal('ungraded');
    expect(reason).to.match(/^main\.py .* 0x92 on line 1/);
  });

  it("in a course's file is an error", async () => {
    const course = courseWith({
      exercise: 'languages: { python: { files: [main.py] } }',
      cases: '- { name: A, run: main, stdout: { file: a.txt } }',
      fixtures: { 'a.txt': STRAY, 'support/python/b.py': STRAY },
    });
    const message = await readExercise(course, 'sample').then(String, String);
    expect(message)
      .to.match(/a\.txt.* 0x92/)
      .and.match(/b\.py.* 0x92/);
  });
});

describe("Python's coding line", () => {
  needs('python');
  const declared = [
    ['# coding: cp1251', 'cp1251', 'Привет'],
    ['#!/usr/bin/env python\r\n# -*- coding: iso-8859-15-unix -*-', 'iso885915', '€'],
    ['\n# vim: set fileencoding=shift_jis :', 'shiftjis', '表示'],
    ['# coding: latin-1', 'latin1', 'Ã©'],
    ['pass\n# coding: cp1251', 'utf8', 'é'],
    ['# coding: utf-8', 'utf8', 'é'],
  ] as const;
  for (const [start, encoding, word] of declared) {
    it(`is read as Python reads ${JSON.stringify(start)}`, async () => {
      const files = { 'main.py': encode(`${start}\nprint("${word}")\n`, encoding) };
      const result = await grade(files, { cases: `- { name: A, run: main, stdout: "${word}" }` });
      expect(statuses(result)).to.eql(['passed']);
    });
  }

  it('leaves the work ungraded if it names an unknown encoding', async () => {
    const { reason } = await grade({ 'main.py': '# coding: unheard-of' }, { cases: PRINTS });
    expect(reason).to.include('main.py declares the encoding unheard-of');
  });
});

describe('a file that a program writes', () => {
  it('is read as UTF-8, unless it has the very bytes of its golden', async () => {
    const main = 'import sys\nwith open("out", "w", encoding=sys.argv[1]) as file: file.write("é")';
    const rows = [
      ['utf-8', 'é', 'passed'],
      ['utf-16', 'é', 'failed'],
      ['cp1252', 'é', 'failed'],
      ['utf-8-sig', 'é', 'failed'],
      ['utf-8', '{ file: old.txt }', 'passed'],
      ['cp1252', '{ file: old.txt }', 'passed'],
      ['utf-16', '{ file: old.txt }', 'failed'],
    ];
    const cases = rows.map(
      ([encoding, golden], index) =>
        `- { name: Row ${index}, run: main, args: [${encoding}], writes: { out: ${golden} }, compare: { whitespace: exact } }`,
    );
    const fixtures = { 'old.txt': Buffer.of(0xe9) };
    const result = await grade({ 'main.py': main }, { cases: cases.join('\n'), fixtures });
    expect(statuses(result)).to.eql(rows.map(([, , status]) => status));
    expect(result.cases[1]!.parts[0]!.message).to.include('out is not UTF-8');
  });
});
