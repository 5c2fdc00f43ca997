// A class for any exercise of this course: its reference, with each student's own names for variables.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { parse } = require('yaml');
const { ROOT } = require('../tools/places');
const { idAt, RIGHT } = require('./solitaire');

const DECLARED = {
  java: /\b(?:int|char|boolean|String|[A-Z]\w+|\w+>) ([a-z]\w*)(?= [=:]|[,)])/g,
  typescript: /(?:\b(?:const|let) |\()([a-z]\w*)(?= =| of|:)/g,
  python: /(?:\bfor |^ {8,}|, |\()([a-z]\w*)(?= =| in\b|: )/gm,
};

/** Names that are never a member, a keyword argument, a shorthand property or a word in a string. */
function variablesIn(text, language) {
  const strings = (text.match(/(["'`]).*?\1/g) ?? []).join();
  const names = new Set([...text.matchAll(DECLARED[language])].map(([, name]) => name));
  return [...names].filter(
    (name) =>
      !new RegExp(`\\.${name}\\b|\\b${name}[(=]|\\b${name} }|{ ${name}\\b`).test(text) &&
      !new RegExp(`public [^(\\n]* ${name} =`).test(text) &&
      !new RegExp(`\\b${name}\\b`).test(strings),
  );
}

function renamedClass({ exercise, language, size }) {
  const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
  const { files } = parse(read('exercises', exercise, 'exercise.yaml')).languages[language];
  const texts = files.map((name) => read('solutions', exercise, language, name));
  const variables = variablesIn(texts.join('\n'), language);
  if (variables.length === 0) throw new Error(`${exercise} has no variable to rename.`);
  const any = new RegExp(`\\b(${variables.join('|')})\\b`, 'g');
  return Array.from({ length: size }, (_, place) => ({
    id: idAt(place),
    flaw: RIGHT,
    files: Object.fromEntries(
      files.map((name, index) => [name, texts[index].replace(any, `$&_${place}`)]),
    ),
  }));
}

module.exports = { renamedClass };
