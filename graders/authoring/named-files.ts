import { type Field, namesIn } from '../system/yaml';

/** Each `{ file: name }` in a case, with the case's key under which it stands. */
export function filesNamedBy(testCase: Field): { key: string; name: Field }[] {
  return testCase.entries().flatMap(([key, field]) => {
    // In these, a map with the key `file` is a value, or names a file that is named elsewhere.
    if (key === 'rule' || key === 'listed' || (key === 'rows' && field.isList)) return [];
    const isKeyedByPath = key === 'inputs' || key === 'writes';
    return (isKeyedByPath ? within(field) : [field]).flatMap(search).map((name) => ({ key, name }));
  });
}

function search(field: Field): Field[] {
  return field.get('file').present ? namesIn(field.get('file')) : within(field).flatMap(search);
}

function within(field: Field): Field[] {
  return field.isList ? field.items() : field.entries().map(([, value]) => value);
}
