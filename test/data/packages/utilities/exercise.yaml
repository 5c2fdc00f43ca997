languages:
  typescript: { files: [Words.ts], packages: [lodash@4, change-case@5, nanoid@5] }
