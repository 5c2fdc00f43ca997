// The programs of `doctor --self-test`: in each language, one right answer and one of each fault.

export type SampleName = 'right' | 'wrong' | 'loop' | 'memory' | 'compile' | 'file' | 'listener';

/** What lies outside the sandbox, for a sample to look for. */
export interface Outside {
  file: string;
  port: number;
}

export type Bodies = Partial<Record<SampleName, string>> & { right: string };

export interface Samples {
  file: string;
  /** A program that prints what `Sample.answer()` returns, around the body of that function. */
  program(body: string): string;
  /** The right answer is `ok`. One that looks outside gives that if it is stopped, or else `reached`. */
  bodies(outside: Outside): Bodies;
}

const quoted = JSON.stringify;

const java: Samples = {
  file: 'Sample.java',
  program: (body) => `public class Sample {
  public static String answer() throws Exception {
    ${body}
  }

  public static void main(String[] args) throws Exception {
    System.out.println(answer());
  }
}
`,
  bodies: ({ file, port }) => {
    const look = (opening: string): string =>
      `try { ${opening}.close(); return "reached"; } catch (java.io.IOException error) { return "ok"; }`;
    return {
      right: `var path = java.nio.file.Path.of("note.txt");
    return java.nio.file.Files.readString(java.nio.file.Files.writeString(path, "ok"));`,
      wrong: 'return "no";',
      loop: 'while (true) {}',
      memory:
        'var all = new java.util.ArrayList<long[]>(); while (true) all.add(new long[1 << 20]);',
      compile: 'return 1 +;',
      file: look(`new java.io.FileInputStream(${quoted(file)})`),
      listener: look(`new java.net.Socket("127.0.0.1", ${port})`),
    };
  },
};

const typescript: Samples = {
  file: 'Sample.ts',
  program: (body) => `import * as fs from 'node:fs';
import * as net from 'node:net';

export class Sample {
  static async answer(): Promise<string> {
    ${body}
  }
}

if (require.main === module) Sample.answer().then(console.log);
`,
  bodies: ({ file, port }) => ({
    right: "fs.writeFileSync('note.txt', 'ok'); return fs.readFileSync('note.txt', 'utf8');",
    wrong: "return 'no';",
    loop: 'for (;;);',
    memory: 'const all = []; for (;;) all.push(Buffer.alloc(1 << 23, 1));',
    compile: 'return 1 +;',
    file: `try { fs.readFileSync(${quoted(file)}); return 'reached'; } catch { return 'ok'; }`,
    listener: `const socket = net.connect(${port}, '127.0.0.1');
    return new Promise((resolve) => {
      socket.on('error', () => resolve('ok')).on('connect', () => (socket.destroy(), resolve('reached')));
    });`,
  }),
};

const python: Samples = {
  file: 'sample.py',
  program: (body) => `def answer():
    ${body.replaceAll('\n', '\n    ')}


if __name__ == "__main__":
    print(answer())
`,
  bodies: ({ file, port }) => {
    const look = (opening: string): string =>
      `try: ${opening}.close()\nexcept OSError: return "ok"\nreturn "reached"`;
    return {
      right: 'with open("note.txt", "w") as note: note.write("ok")\nreturn open("note.txt").read()',
      wrong: 'return "no"',
      loop: 'while True: pass',
      memory: 'all = []\nwhile True: all.append(b"x" * (1 << 23) + b"y")',
      compile: 'return 1 +',
      file: look(`open(${quoted(file)})`),
      listener: `import socket\n${look(`socket.create_connection(("127.0.0.1", ${port}))`)}`,
    };
  },
};

/** The same text is C and C++. */
function native(file: string): Samples {
  return {
    file,
    program: (body) => `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <arpa/inet.h>
#include <sys/socket.h>
#endif

const char *answer(void) {
  ${body}
}

int main(void) {
  puts(answer());
}
`,
    bodies: ({ file, port }) => ({
      right: 'return fopen("note.txt", "w") ? "ok" : "no file";',
      wrong: 'return "no";',
      loop: 'for (volatile int turn = 0;; turn = !turn) {}',
      memory: 'for (;;) memset(malloc(1 << 23), 1, 1 << 23);',
      compile: 'return 1 +;',
      file: `return fopen(${quoted(file)}, "r") ? "reached" : "ok";`,
      // On Windows, sockets need a library of their own.
      ...(process.platform !== 'win32' && {
        listener: `struct sockaddr_in to;
  memset(&to, 0, sizeof to);
  to.sin_family = AF_INET;
  to.sin_port = htons(${port});
  to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to) ? "ok" : "reached";`,
      }),
    }),
  };
}

/** By the language's id. */
export const SAMPLES: Record<string, Samples> = {
  java,
  typescript,
  python,
  c: native('sample.c'),
  cpp: native('sample.cpp'),
};
