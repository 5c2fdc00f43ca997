import { expect } from 'chai';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';
import { judge } from './rule-support';

const C = {
  'sort.c': `#include <string.h>
#include "node.h"
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define LENGTH(s) do { strlen(s); } while (0)
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
static int order(const void *a, const void *b) { return a < b ? -1 : 1; }
static int abs(int n) { return n < 0 ? -n : n; }
void sort(int *values, int count) { qsort(values, count, sizeof(int), order); }
int sum(int *values, int count) { int total = 0; EACH(i, count) total += abs(values[i]); return total; }
Node *push(Node *list) { Node *new = malloc(sizeof(Node)); new->next = list; LENGTH("gets()"); return new; }
int size(Node *list) { /* while */ if (!list) goto none; return 1 + size(list->next); none: return 0; }
#if 0
void old(void) { system("x"); }
#endif
`,
  'node.h': 'typedef struct node { int value; struct node *next; } Node;\nvoid pop(Node *list);\n',
};

const CPP = {
  'Stack.h': `#include <vector>
#include <map>
using namespace std;
class Shape { public: virtual ~Shape() {} };
class Stack : public Shape {
 public:
  Stack();
  void push(int n);
  int top() const { return items.back(); }
  int depth(int n);
 private:
  vector<int> items;
  int count;
};
`,
  'Stack.cpp': `#include "Stack.h"
Stack::Stack() : count(0) {}
void Stack::push(int n) { items.push_back(n); count++; std::sort(items.begin(), items.end()); }
int Stack::depth(int n) { return n ? this->depth(n - 1) : 0; }
template <typename T> T twice(const std::vector<T> &all) {
  auto add = [&](T reverse) { return reverse + 1; };
  for (const auto &[find, other] : all) cout << find;
  Stack *stack = new Stack();
  stack->push(max<int>(1, 2));
  return add(all.size());
}
`,
};

const check = (files, passing, failing) => async () => {
  for (const rule of passing)
    expect(await judge(rule, files), JSON.stringify(rule)).to.eql({ status: 'passed' });
  for (const rule of failing)
    expect((await judge(rule, files)).status, JSON.stringify(rule)).to.equal('failed');
};

describe('a rule', () => {
  it(
    'reads C, with its macros, prototypes and words that C++ reserves',
    check(
      C,
      [
        { uses: ['malloc', 'for', 'ternary', 'recursion', 'goto', 'Node', 'string.h'] },
        { forbids: ['abs', 'while', 'gets', 'system', 'new', 'stdio.h'] },
        { uses: 'loop', in: 'sum' },
        { forbids: ['loop', 'recursion', 'malloc'], in: 'sort' },
        { forbids: 'qsort', in: 'node.h' },
        { declares: ['push', 'Node', 'node.next', 'Node.value'] },
      ],
      [
        ...['qsort', 'strlen', 'malloc', 'goto', 'recursion', '<string.h>'].map((forbids) => ({
          forbids,
        })),
        { forbids: 'strlen', in: 'push' },
        { uses: 'recursion', in: 'sum' },
        { declares: 'pop' },
      ],
    ),
  );

  it(
    'reads C++, with members that are defined outside their class',
    check(
      CPP,
      [
        {
          uses: [
            'std::vector',
            'push_back',
            'std::sort',
            'lambda',
            'for',
            'new',
            'std::cout',
            'max',
          ],
        },
        { forbids: ['std::map', 'count', 'reverse', 'find', 'while', 'delete'] },
        { extends: { Stack: 'Shape' }, declares: ['Stack::push', 'twice'] },
        { onlyMethods: { Stack: ['push', 'top', 'depth'] } },
        { uses: 'recursion', in: 'Stack::depth' },
        { forbids: 'sort', in: 'Stack.depth' },
        { forbids: 'sort', in: 'Stack.h' },
      ],
      [
        ...['Stack', 'Stack::push', 'Stack.cpp'].map((scope) => ({
          forbids: 'std::sort',
          in: scope,
        })),
        { forbids: 'push_back', in: 'Stack' },
        { onlyMethods: { Stack: ['push', 'top'] } },
        { extends: { Shape: 'Stack' } },
      ],
    ),
  );

  it('grades a C submission, and names the line', async () => {
    needs('cc');
    const result = await grade(
      { 'main.c': '#include <stdio.h>\nint main(void) {\n  puts("a");\n}\n' },
      {
        exercise: 'languages: { c: { files: [main.c] } }',
        cases: '[{ name: A, rule: { uses: puts } }, { name: B, rule: { forbids: puts } }]',
      },
    );
    expect(statuses(result)).to.eql(['passed', 'failed']);
    expect(result.cases[1].parts[0].trace).to.eql([{ file: 'main.c', line: 3 }]);
  });
});
