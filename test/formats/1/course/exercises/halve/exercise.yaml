title: Halving
languages:
  typescript: { files: [Half.ts, mine.ts] }
compileErrors: zero
