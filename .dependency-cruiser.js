// Data flows one way. Each folder under graders/ may import only itself and those listed for it.
const MAY_IMPORT = {
  model: [],
  system: ['model'],
  compare: ['model', 'system'],
  sandbox: ['model', 'system'],
  reports: ['model', 'system'],
  analysis: ['model', 'system', 'languages/language'],
  languages: ['model', 'system', 'sandbox', 'analysis', 'runtime/protocol'],
  intake: ['model', 'system', 'analysis', 'languages'],
  lms: ['model', 'system', 'languages', 'intake'],
  'runtime/protocol': ['model'],
  'runtime/host': ['model', 'sandbox', 'languages/language', 'runtime/protocol'],
  'runtime/worker': ['model', 'languages/language', 'runtime/protocol'],
  cases: [
    'model',
    'system',
    'compare',
    'analysis',
    'languages',
    'runtime/protocol',
    'runtime/worker',
    'checks',
  ],
  course: ['model', 'system', 'languages', 'intake', 'cases'],
  engine: ['model', 'system', 'sandbox', 'analysis', 'languages', 'intake', 'runtime', 'cases'],
  notebook: [
    'model',
    'system',
    'sandbox',
    'analysis',
    'languages',
    'intake',
    'runtime',
    'cases',
    'course',
    'engine',
  ],
  coverage: ['model', 'system', 'languages', 'intake', 'cases', 'engine'],
  queue: ['model', 'system', 'languages', 'intake', 'cases', 'coverage', 'engine'],
  similarity: ['model', 'system', 'analysis', 'languages'],
  authoring: [
    'model',
    'system',
    'compare',
    'analysis',
    'languages',
    'intake',
    'cases',
    'course',
    'engine',
    'notebook',
    'reports',
    'checks',
  ],
  classwork: [
    'model',
    'system',
    'intake',
    'lms',
    'course',
    'engine',
    'coverage',
    'similarity',
    'reports',
  ],
  marking: [
    'model',
    'system',
    'analysis',
    'languages',
    'course',
    'similarity',
    'classwork',
    'reports',
    'authoring/record',
  ],
};

// Each folder inside `parent`, but for the shared ones, is one entry of the list in its index.ts.
// Nothing else may name an entry, so adding one touches its folder and that list.
function onlyListed(parent, shared) {
  const entry = `^graders/${parent}/(?!(?:${shared.join('|')})/)([^/]+)/`;
  const rule = (name, from, pathNot) => ({
    name,
    severity: 'error',
    from,
    to: { path: entry, ...pathNot },
  });
  return [
    rule(`only-the-list-names-${parent}`, { pathNot: [entry, `^graders/${parent}/index`] }),
    rule(`${parent}-keep-apart`, { path: entry }, { pathNot: `^graders/${parent}/$1/` }),
  ];
}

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
    ...onlyListed('languages', []),
    ...onlyListed('lms', ['downloads', 'gradebooks']),
    {
      name: 'the-api-stands-on-top',
      severity: 'error',
      from: { pathNot: '^graders/(api/|index|display)' },
      to: { path: '^graders/api/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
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
