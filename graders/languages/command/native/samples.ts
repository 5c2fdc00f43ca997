// The program that `new` starts from.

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

export const C_SAMPLE = {
  path: 'adder.c',
  reference: inC('printf("%d\\n", a + b);'),
  starter: inC('/* Print their sum. */'),
};

export const CPP_SAMPLE = {
  path: 'adder.cpp',
  reference: inCpp("std::cout << a + b << '\\n';"),
  starter: inCpp('// Print their sum.'),
};
