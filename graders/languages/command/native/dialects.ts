export interface Dialect {
  id: string;
  name: string;
  sources: string[];
  headers: string[];
  /** The names that its compiler goes by, the likeliest first. */
  compilers: string[];
  /** Pinned, since each release of a compiler has another default. */
  standard: string;
  /** A header of the standard library, to prove that the library is installed. */
  library: string;
  debianPackages: string;
}

export const DIALECTS: readonly Dialect[] = [
  {
    id: 'c',
    name: 'C',
    sources: ['.c'],
    headers: ['.h'],
    compilers: ['gcc', 'cc', 'clang'],
    standard: 'gnu17',
    library: 'stdio.h',
    debianPackages: 'gcc libc6-dev',
  },
  {
    id: 'cpp',
    name: 'C++',
    sources: ['.cpp', '.cc', '.cxx', '.c++'],
    headers: ['.h', '.hpp', '.hh', '.hxx', '.tpp'],
    compilers: ['g++', 'c++', 'clang++'],
    standard: 'gnu++17',
    library: 'cstdio',
    debianPackages: 'g++',
  },
];
