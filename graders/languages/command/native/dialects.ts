import type { Conventions } from '../../authoring';
import { C_SAMPLE, CPP_SAMPLE } from './samples';

export interface NativeDialect {
  id: string;
  name: string;
  aliases: string[];
  sources: string[];
  headers: string[];
  /** The compiler's command names, in order of preference. */
  compilers: string[];
  /** Pinned, since each release of a compiler has another default. */
  standard: string;
  /** A header of the standard library, to prove that the library is installed. */
  library: string;
  debianPackages: string;
  sample: Conventions['sample'];
}

export const DIALECTS: readonly NativeDialect[] = [
  {
    id: 'c',
    name: 'C',
    aliases: ['cgmp'],
    sources: ['.c'],
    headers: ['.h'],
    compilers: ['gcc', 'cc', 'clang'],
    standard: 'gnu17',
    library: 'stdio.h',
    debianPackages: 'gcc libc6-dev',
    sample: C_SAMPLE,
  },
  {
    id: 'cpp',
    name: 'C++',
    aliases: ['c++', 'cppgmp'],
    sources: ['.cpp', '.cc', '.cxx', '.c++'],
    headers: ['.h', '.hpp', '.hh', '.hxx', '.tpp'],
    compilers: ['g++', 'c++', 'clang++'],
    standard: 'gnu++17',
    library: 'cstdio',
    debianPackages: 'g++',
    sample: CPP_SAMPLE,
  },
];
