// Data flows one way. Each folder under graders/ may import only itself and those listed for it.
const MAY_IMPORT = {
  model: [],
  system: ['model'],
  compare: ['model'],
  sandbox: ['model', 'system'],
  reports: ['model', 'system'],
  languages: ['model', 'system', 'sandbox', 'session/protocol'],
  intake: ['model', 'system', 'languages'],
  session: ['model', 'system', 'sandbox', 'languages/language'],
  cases: ['model', 'system', 'compare', 'languages', 'session'],
  course: ['model', 'system', 'languages', 'cases'],
  grading: ['model', 'system', 'sandbox', 'languages', 'intake', 'session', 'cases'],
  notebook: [
    'model',
    'system',
    'sandbox',
    'languages',
    'intake',
    'session',
    'cases',
    'course',
    'grading',
  ],
  authoring: ['model', 'system', 'languages', 'course', 'grading', 'notebook'],
  classwork: ['model', 'system', 'intake', 'course', 'grading', 'reports'],
};

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
      name: `arrows-from-${folder}`,
      severity: 'error',
      from: { path: `^graders/${folder}/` },
      to: { path: '^graders/', pathNot: `^graders/(${[folder, ...allowed].join('|')})[/.]` },
    })),
    {
      name: 'the-model-imports-nothing',
      severity: 'error',
      from: { path: '^graders/model/' },
      to: { pathNot: '^graders/model/' },
    },
    {
      name: 'only-languages-knows-a-language',
      severity: 'error',
      from: { pathNot: '^graders/languages/' },
      to: { path: '^graders/languages/(java|typescript|python)/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'only-declared-packages',
      severity: 'error',
      from: {},
      to: {
        dependencyTypes: ['npm-no-pkg', 'npm-unknown', 'unknown'],
        dependencyTypesNot: ['type-only'],
      },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['require', 'import', 'node', 'default'],
    },
  },
};
