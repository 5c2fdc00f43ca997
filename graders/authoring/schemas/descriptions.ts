// What an editor shows for each key whose zod schema has no description of its own.
// `parent.key` wins over `key`. A new kind of case describes its own, as `suite` does.

export const DESCRIPTIONS: Record<string, string> = {
  // exercise.yaml
  title: "Shown in lists and feedback, and used to find the gradebook's column.",
  languages: 'The languages that students may use, each with the files to hand in.',
  files:
    'What a student hands in: at least one source, and files of any type. Paths may have folders.',
  optional: "Starter files for which the student's own copy wins.",
  libraries: 'Jars, looked for in exercises/<id>/, fixtures/<id>/, then the course folder.',
  packages: 'What pip, npm or Maven installs for the code, as a list or as { file: name }.',
  'packages.file':
    'A requirements.txt, package.json or pom.xml, looked for in exercises/<id>/, fixtures/<id>/, then the course folder.',
  release: 'The Java language level to compile for.',
  main: 'The program that "katabook run" starts, or a list to take the first that exists from.',
  compileErrors:
    'What code that does not compile costs. With partial, only the parts that reach it.',
  'compileErrors.penalty': 'Points taken off, on top of the parts that reach the error.',
  late: 'What lateness costs. Without this, it is only flagged.',
  percentPerDay: 'Of the maximum, for each started day.',
  graceMinutes: 'How long after the deadline is still on time.',
  due: 'The deadline, year first, such as 2026-03-02 23:59. "grade --due" wins over it.',
  timezone: 'For times that name no zone, such as America/New_York.',

  limits: 'What each part may use.',
  seconds: "The student's CPU time, without start-up or compiling.",
  timesReference: 'Each part gets this many times what the reference takes on it, on this machine.',
  measured: 'What the reference took, by language. "katabook pack" writes it.',
  'measured.parts': 'The seconds for each part.',
  warmUp: 'The seconds that a new process takes on top of those.',
  memoryMB: "Memory, on top of the runtime's own.",
  outputKB: 'Standard output and standard error together.',
  diskMB: 'The size of the working folder.',
  processes: "Processes and threads, on top of the runtime's own.",

  // Every case
  name: 'Unique in the file. Students see it.',
  points: '1 by default. Parts share them equally. A case of 0 is shown and not scored.',
  credit: 'With all, there are no points unless every part passes.',
  hidden: 'Students see only the name, status, score and hint.',
  hint: 'Shown when the case fails.',
  inputs: 'Files to lay in the working folder, as path: text or path: { file: name }.',
  requires: 'A case, or a list of cases, that must pass before this one runs.',
  extra: 'Its points are earned on top of the maximum.',
  void: 'Still run and shown, but left out of the score and the maximum.',
  penalty: 'Points taken off when any part fails.',
  file: 'A file, by its path from the folder of cases.yaml.',

  // Programs and scripts
  run: 'Runs a whole program: a main class or module, or your own as { file: name }.',
  args: "The program's arguments.",
  stdin: 'What is typed, a line at a time, before the end of input.',
  dialog: 'Steps of expect, send and waits, in place of stdin.',
  expect: 'A text that must be printed, since the last send.',
  send: 'A line to type once the program waits for one.',
  waits:
    'With true, the program must be asking for input at this point. With false, it must have ended.',
  stdout: 'What must be printed. Leave it blank for "katabook record" to fill in.',
  stderr: 'What must be printed to standard error. Without this key it is not checked.',
  writes: 'Files that the program must write, as path: text or path: { file: name }.',
  exitCode: '0 by default. An uncaught exception is 1.',
  anyOf: 'Any one of these will do.',
  script:
    "A driver for every language, in TypeScript. It is judged by what it and the student's code print.",

  compare: 'How an answer is compared with the expected one.',
  whitespace:
    'trailing, the default, ignores blanks at the ends of lines; collapse compares tokens; ignore drops all; exact drops none.',
  case: 'With ignore, upper and lower case are the same.',
  order: 'With any, lines or the items of a list may come in any order.',
  contains: 'The expected text may be any part of the output.',
  pattern: 'The expected text is a regular expression for the whole output.',
  tolerance: 'How far a number may be off. Either bound suffices.',
  absolute: 'The largest difference allowed.',
  relative: 'The largest difference allowed, as a share of the expected number.',

  // Tables
  call: 'A method to call once for each row, such as rook.isValidMove or Sorter.sort.',
  setup: 'TypeScript that runs afresh before each row, such as: const rook = new Rook(6, 4);',
  rows: 'A list of rows, or { file: name } for a CSV whose last column is named returns.',
  'rows.name': 'Shown in place of the call.',
  'rows.args': 'The arguments. 2.0 is floating point, and { expr: code } is evaluated after setup.',
  'rows.hidden': 'Students see only whether this row passed.',
  returns: 'The value that the call must give. Leave it out for "katabook record" to fill in.',
  throws: "An exception's simple name, which subtypes match too, or true for any.",
  after: 'All the arguments, as they must be after the call.',
  scored: 'With false, it is shown, but earns and costs nothing.',
  unscored: 'Rows, by their arguments, that are shown and not scored.',

  checks: 'A mocha file in TypeScript that tries any language. Each test is a part.',
  describe: 'Takes one top-level block of the file, so that cases can share it.',
  manual: 'Points that a person gives: true, or the items of a rubric.',

  'suite.file': 'A file of tests, or a list of them with the helpers that they need.',
  'listed.name': "The test's name.",
  'listed.file': 'The file that holds the test.',
  'listed.id': 'What its framework knows the test by.',
  'listed.withheld': 'Stands for a hidden test.',
  'listed.share': 'The points that a pattern gave this test and others.',
  'share.points': 'What the tests share.',
  'share.among': 'How many tests share it.',

  // Rules
  rule: 'How the code must be written, read from its syntax tree.',
  uses: 'Types, functions, members or constructs that the code must use.',
  forbids: 'Types, functions, members or constructs that the code must not use.',
  except: 'Exceptions to forbids.',
  extends: 'Classes and their parents, as { Player: Person }.',
  declares: 'Classes, members or functions that must exist.',
  onlyMethods: 'The only methods that the classes may have, constructors aside.',
  in: 'Narrows the rule to these files, classes or methods.',
};
