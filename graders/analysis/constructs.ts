// The names that mean the same piece of syntax in every language.

export const COMPREHENSIONS = [
  ...['list_comprehension', 'set_comprehension', 'dictionary_comprehension'],
  'generator_expression',
];
const FOR = [
  'for_statement',
  'enhanced_for_statement',
  'for_in_statement',
  'for_range_loop',
  ...COMPREHENSIONS,
];
const WHILE = ['while_statement', 'do_statement'];
const LAMBDA = [
  'lambda',
  'lambda_expression',
  'method_reference',
  'arrow_function',
  'function_expression',
];
const SWITCH = ['switch_statement', 'switch_expression', 'match_statement'];

/** What a message calls each, and its node types in any grammar. The last three have no node. */
export const CONSTRUCTS = new Map([
  ['comprehension', { phrase: 'a comprehension', types: COMPREHENSIONS }],
  ['for', { phrase: 'a for loop', types: FOR }],
  ['while', { phrase: 'a while loop', types: WHILE }],
  ['loop', { phrase: 'a loop', types: [...FOR, ...WHILE] }],
  ['break', { phrase: 'break', types: ['break_statement'] }],
  ['continue', { phrase: 'continue', types: ['continue_statement'] }],
  ['if', { phrase: 'an if statement', types: ['if_statement'] }],
  [
    'ternary',
    { phrase: 'a conditional expression', types: ['ternary_expression', 'conditional_expression'] },
  ],
  ['switch', { phrase: 'a switch', types: SWITCH }],
  ['lambda', { phrase: 'a lambda', types: LAMBDA }],
  ['try', { phrase: 'a try statement', types: ['try_statement', 'try_with_resources_statement'] }],
  ['throw', { phrase: 'throw', types: ['throw_statement', 'raise_statement'] }],
  ['recursion', { phrase: 'recursion', types: [] }],
  ['index-push', { phrase: 'a push by index', types: [] }],
  ['index-pop', { phrase: 'a pop by index', types: [] }],
]);
