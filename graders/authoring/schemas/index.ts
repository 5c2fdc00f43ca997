// JSON Schemas for editors, made from the zod schemas that validate the files.

import * as z from 'zod';
import { scalar } from '../../cases/common/schemas';
import { caseSchemas } from '../../course/cases';
import { exerciseSchemaForEditors } from '../../course/schemas';
import { KNOWN_LANGUAGES } from '../../languages';
import { DESCRIPTIONS } from './descriptions';

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Property = JsonSchema | boolean;

/** The folder of a course that holds what only editors read. */
export const EDITOR_FOLDER = '.katabook';

/** The first line of either YAML file, which leads an editor to the course's copy of its schema. */
export function schemaLine(file: 'exercise' | 'cases'): string {
  return `# yaml-language-server: $schema=../../${EDITOR_FOLDER}/${file}.schema.json\n`;
}

/** By file name. */
export function jsonSchemas(): Record<string, JsonSchema> {
  const kinds = [...caseSchemas].map(([{ key }, schema]) => schema.meta({ title: `${key} case` }));
  const cases = z.array(z.union(kinds)).min(1);
  return {
    'exercise.schema.json': convert(exerciseSchemaForEditors, 'A Katabook exercise'),
    'cases.schema.json': convert(cases, 'The cases of a Katabook exercise'),
  };
}

function convert(schema: z.ZodType, description: string): JsonSchema {
  const converted = z.toJSONSchema(schema, {
    // The draft that every editor knows.
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      // JSON has no NaN, and the form that stood for it would let anything through.
      if (zodSchema._zod.def !== scalar._zod.def) return;
      delete jsonSchema.anyOf;
      Object.assign(jsonSchema, { type: ['string', 'number', 'boolean', 'null'] });
    },
  });
  // Forms that zod shares between keys must become copies, since each gets its own description.
  const copy = JSON.parse(JSON.stringify({ description, ...converted })) as JsonSchema;
  return withDefinitions(copy);
}

function describe(property: Property | undefined, key: string, parent: string): void {
  if (typeof property !== 'object') return;
  const language = KNOWN_LANGUAGES.find(({ id }) => id === key);
  const description = language
    ? `For ${language.name}.`
    : (property.description ?? DESCRIPTIONS[`${parent}.${key}`] ?? DESCRIPTIONS[key]);
  if (description) property.description = description;
}

/** Describes properties, and moves them to `definitions`, since kinds and languages repeat them. */
function withDefinitions(schema: JsonSchema): JsonSchema {
  const names = new Map<string, string>();
  const definitions: Record<string, Property> = {};
  eachKey(schema, '', (properties, key, parent) => {
    describe(properties[key], key, parent);
    const json = JSON.stringify(properties[key]);
    if (!names.has(json)) {
      let name = key;
      for (let copy = 2; name in definitions; copy++) name = `${key}${copy}`;
      names.set(json, name);
      definitions[name] = properties[key] ?? true;
    }
    properties[key] = { $ref: `#/definitions/${names.get(json)}` };
  });
  return { ...schema, definitions };
}

/** Visits each key, innermost first. A language id is skipped when naming a key's parent. */
function eachKey(
  schema: Property | undefined,
  parent: string,
  visit: (properties: Record<string, Property>, key: string, parent: string) => void,
): void {
  if (typeof schema !== 'object') return;
  const { properties = {}, anyOf, allOf, oneOf, items, additionalProperties } = schema;
  for (const key of Object.keys(properties)) {
    const isLanguage = KNOWN_LANGUAGES.some(({ id }) => id === key);
    eachKey(properties[key], isLanguage ? parent : key, visit);
    visit(properties, key, parent);
  }
  for (const inner of [anyOf, allOf, oneOf, items, additionalProperties].flat())
    eachKey(inner, parent, visit);
}
