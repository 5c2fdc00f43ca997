const { absentPrograms } = require('./scripts/programs');

module.exports = {
  all: true,
  extension: ['.ts', '.tsx'],
  include: ['graders/**'],
  exclude: ['graders/languages/typescript/agent/**', 'graders/reports/html/browser/**'],
  'parser-plugins': ['typescript', 'jsx'],
  reporter: ['text-summary', 'lcov'],
  // Where tests are skipped, the figure measures the machine.
  'check-coverage': absentPrograms({ slow: false }).length === 0,
  lines: 90,
};
