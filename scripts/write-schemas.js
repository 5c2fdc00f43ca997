// Writes schemas/ again from the zod schemas. A test fails until this is run after they change.
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { format, resolveConfig } = require('prettier');

require('./register');
const { jsonSchemas } = require('../graders/authoring/schemas');

async function main() {
  const folder = join(__dirname, '..', 'schemas');
  mkdirSync(folder, { recursive: true });
  for (const [name, schema] of Object.entries(jsonSchemas())) {
    const filepath = join(folder, name);
    const options = { ...(await resolveConfig(filepath)), filepath };
    writeFileSync(filepath, await format(JSON.stringify(schema), options));
  }
}

main();
