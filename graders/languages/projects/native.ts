import { type Conventions, IN_TEST_FOLDER } from './conventions';

const inC = (body: string): string => `#include <stdio.h>

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    ${body}
    return 0;
}
`;

const inCpp = (body: string): string => `#include <iostream>

int main() {
    int a, b;
    std::cin >> a >> b;
    ${body}
}
`;

const shared: Omit<Conventions, 'sample'> = {
  roleOf({ path, text }) {
    if (IN_TEST_FOLDER.test(path)) return 'test-helper';
    return /\bmain\s*\([^)]*\)\s*\{/.test(text) ? 'program' : 'source';
  },
  placeOf: ({ path }) => path.replace(/^(.*\/)?(src|include)\//, ''),
  countTests: () => 0,
  overwrites: /\b(?:fopen(?=\([^,]*,\s*"w)|ofstream\s+\w+)\s*[({]\s*"([^"\n]+)"(?![^;]*::app)/g,
};

export const c: Conventions = {
  ...shared,
  sample: {
    path: 'adder.c',
    reference: inC('printf("%d\\n", a + b);'),
    starter: inC('/* Print their sum. */'),
  },
};

export const cpp: Conventions = {
  ...shared,
  sample: {
    path: 'adder.cpp',
    reference: inCpp("std::cout << a + b << '\\n';"),
    starter: inCpp('// Print their sum.'),
  },
};
