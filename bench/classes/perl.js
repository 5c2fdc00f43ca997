// The cheapest class whose code really runs: ten functions in Perl, which starts in 2 ms, and one
// script of 40 tests. Each student has their own names, order and ways, and one in three has a bug.
const { chanceFrom } = require('./chance');
const { idAt } = require('./solitaire');

const LISTS = [[4, 5, 6], [-4, -2], [7, 7, 1, 2], [9]];
const total = (list) => list.reduce((sum, item) => sum + item, 0);

/** Each function's answer, and its ways to be written. `«right|wrong»` is where its bug goes. */
const FUNCTIONS = {
  total: [
    total,
    'my $R = 0;\nfor my $X (@L) {\n  $R «+=|=» $X;\n}\nreturn $R;',
    'my $R = «0|1»;\n$R = $R + shift @L while @L;\nreturn $R;',
  ],
  product: [
    (list) => list.reduce((product, item) => product * item),
    'my $R = «1|0»;\n$R *= $_ for @L;\nreturn $R;',
    'my $R = 1;\nfor (my $I = «0|1»; $I < @L; $I++) {\n  $R = $R * $L[$I];\n}\nreturn $R;',
  ],
  largest: [
    (list) => Math.max(...list),
    'my $R = «$L[0]|0»;\nfor my $X (@L) {\n  $R = $X if $X > $R;\n}\nreturn $R;',
    'my @R = sort { $a «<=>|cmp» $b } @L;\nreturn $R[-1];',
  ],
  smallest: [
    (list) => Math.min(...list),
    'my $R = «shift @L|0»;\nforeach my $X (@L) {\n  if ($X < $R) { $R = $X }\n}\nreturn $R;',
    'my ($R) = sort { «$a <=> $b|$b <=> $a» } @L;\nreturn $R;',
  ],
  mean: [
    (list) => total(list) / list.length,
    'my $R = 0;\n$R += $_ foreach @L;\nreturn $R / «@L|$#L»;',
    'my ($R, $I) = (0, 0);\nwhile ($I < @L) {\n  $R += $L[$I++];\n}\nreturn «|int »$R / $I;',
  ],
  evens: [
    (list) => list.filter((item) => item % 2 === 0).length,
    'return scalar grep { $_ % 2 «==|!=» 0 } @L;',
    'my $R = 0;\nfor my $X (@L) {\n  $R++ «unless|if» $X % 2;\n}\nreturn $R;',
  ],
  distinct: [
    (list) => new Set(list).size,
    'my %R = map { $_ => 1 } @L;\nreturn scalar «keys %R|@L»;',
    'my (%X, $R);\nfor my $I (0 .. $#L) {\n  $R++ if !$X{$L[$I]}«++|»;\n}\nreturn $R;',
  ],
  backwards: [
    (list) => list.toReversed().join(),
    "return join ',', «reverse|sort» @L;",
    "my @R;\nfor my $X (@L) {\n  «unshift|push» @R, $X;\n}\nreturn join(',', @R);",
  ],
  squares: [
    (list) => list.map((item) => item * item).join(),
    "return join ',', map { $_ «**|*» 2 } @L;",
    "my @R = ();\nfor my $I (0 .. «$#L|@L») {\n  $R[$I] = $L[$I] * $L[$I];\n}\nreturn join ',', @R;",
  ],
  rises: [
    (list) => list.filter((item, at) => item > list[at - 1]).length,
    'return scalar grep { $L[$_] «>|>=» $L[$_ - 1] } 1 .. $#L;',
    'my $R = 0;\nfor (my $I = «1|0»; $I <= $#L; ++$I) {\n  $R += 1 if $L[$I - 1] < $L[$I];\n}\nreturn $R;',
  ],
};
const NAMES = {
  L: ['list', 'numbers', 'values', 'items'],
  R: ['result', 'answer', 'out', 'found'],
  X: ['x', 'item', 'each', 'value'],
  I: ['i', 'k', 'index', 'at'],
};

function solutionOf(chance, bug) {
  const names = Object.entries(NAMES).map(([key, some]) => [key, chance.pick(...some)]);
  const functions = chance.shuffle(Object.entries(FUNCTIONS)).map(([name, [, ...ways]]) => {
    const body = `my @L = @_;\n${chance.pick(...ways)}`
      .replace(/«(.*?)\|(.*?)»/, name === bug ? '$2' : '$1')
      .replace(/\b[LRXI]\b/g, (key) => new Map(names).get(key));
    const guard = chance.below(4) === 0 ? `die "Too long" if @_ > ${9 + chance.below(999)};\n` : '';
    return `# Gives the ${name} of a list.\nsub ${name} {\n${(guard + body).replace(/^/gm, '    ')}\n}\n`;
  });
  return `${functions.join('\n')}\n1;\n`;
}

function perlClass({ size, seed = 1 }) {
  return Array.from({ length: size }, (_, place) => {
    const chance = chanceFrom(seed, 'perl', place);
    const bug = place % 3 === 1 && chance.pick(...Object.keys(FUNCTIONS));
    return { id: idAt(place), files: { 'lists.pl': solutionOf(chance, bug) } };
  });
}

/** A course with the exercise `lists`. */
function perlCourse() {
  const checks = Object.entries(FUNCTIONS).flatMap(([name, [answerTo]]) =>
    LISTS.map((list) => `check('${name}(${list})', '${answerTo(list)}');`),
  );
  const script = `require './lists.pl';
sub check {
  my ($call, $expected) = @_;
  my $actual = eval $call;
  print $actual eq $expected ? "ok - $call\\n" : "not ok - $call\\n# Expected $expected, but got $actual. $@\\n";
}
${checks.join('\n')}\n`;
  const tests = {
    name: 'Course tests',
    points: 100,
    inputs: { 'tests.pl': { file: 'tests.pl' } },
    tool: { run: 'perl tests.pl', report: 'tap' },
  };
  return {
    'exercises/lists/exercise.yaml':
      "title: Lists\nlanguages: { perl: { files: [lists.pl], run: 'perl {main}' } }\n",
    'fixtures/lists/cases.yaml': JSON.stringify([tests]),
    'fixtures/lists/tests.pl': script,
    'solutions/lists/perl/lists.pl': solutionOf(chanceFrom('reference')),
  };
}

module.exports = { perlClass, perlCourse };
