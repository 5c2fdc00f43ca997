title: Tally
languages:
  java: {files: [Tally.java], release: 17}
  typescript: {files: [Tally.ts], optional: [Notes.ts]}
  python: {files: [tally.py]}
main: Tally
limits: {seconds: 4, memoryMB: 256, outputKB: 64, diskMB: 8, processes: 32}
compileErrors: {penalty: 2}
late: {percentPerDay: 10, graceMinutes: 15}
timezone: America/New_York
