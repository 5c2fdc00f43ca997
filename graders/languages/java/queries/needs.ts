// The dependencies that a project's pom.xml, build.gradle or .classpath asks for.

import { posix } from 'node:path';
import type { TextFile } from '../../../model/exercise';
import type { Conventions } from '../../authoring';

/** Katabook brings these. */
const FRAMEWORK =
  /^(junit|org\.junit|org\.hamcrest|org\.opentest4j|org\.apiguardian)\b|^:(junit|hamcrest)/;
const COMPLETE = /^[\w.-]+:[\w.-]+:[\w.,+()[\]-]+(:[\w.-]+)?$/;
const GRADLE_DEPENDENCY =
  /\b(?:(?:test)?(?:implementation|compileOnly|runtimeOnly|compile)|api)\b[\s(]*(?!platform|enforcedPlatform|project|files|fileTree)(['"][^'"]+['"]|group\b.*|libs\.[\w.]+)/gi;
const RELEASE =
  /(?:<(?:maven\.compiler\.(?:release|source)|release|java\.version)>|JavaLanguageVersion\.of\(|sourceCompatibility\s*=\s*(?:JavaVersion\.VERSION_|['"])?)\s*(\d+)/;
const OLDEST_JDK = 17;

export const needsOf: Conventions['needsOf'] = ({ files, libraries }) => {
  const ofName = (pattern: RegExp): TextFile[] => files.filter(({ path }) => pattern.test(path));
  const poms = ofName(/pom\.xml$/).map(({ path, text }) => ({
    path,
    text: text.replace(/<!--[^]*?-->/g, ''),
  }));
  const settings = ofName(/\.(properties|toml)$/).map(({ text }) => text);
  const isWanted = (item: string): boolean =>
    !FRAMEWORK.test(item) &&
    !libraries.some((path) => posix.basename(path).startsWith(item.split(':')[1] || item));
  const asked = [
    ...poms.flatMap(({ text }) => inPom(text)),
    ...ofName(/\.gradle(\.kts)?$/).flatMap(({ text }) => inGradle(text, settings.join('\n'))),
    ...ofName(/\.classpath$/).flatMap(({ text }) =>
      [...text.matchAll(/kind="lib"\s+path="(?:[^"]*\/)?([^"/]+)\.jar"/g)].map(
        ([, jar]) => `:${jar}`,
      ),
    ),
  ].filter(isWanted);
  const stated = Number(files.map(({ text }) => RELEASE.exec(text)?.[1]).find(Boolean));
  const release = stated > OLDEST_JDK ? stated : undefined;

  // Only Maven knows what a parent, a list of versions or another repository gives.
  const [pom, another] = poms;
  const incomplete = asked.filter((item) => !COMPLETE.test(item));
  const leavesToMaven =
    incomplete.length > 0 ? /<(parent|dependencyManagement)>/ : /<repositories>/;
  if (
    pom &&
    !another &&
    asked.length > 0 &&
    leavesToMaven.test(pom.text) &&
    !pom.text.includes('<systemPath>')
  )
    return { packages: [], manifest: pom.path, release };
  return {
    packages: [...new Set(asked.filter((item) => COMPLETE.test(item)))],
    unknown: [...new Set(incomplete.map((item) => item.replace(/^:|:+$/g, '')))],
    release,
  };
};

function inPom(pom: string): string[] {
  const valueIn = (xml: string, tag: string): string => {
    const value = xml.split(`<${tag}>`)[1]?.split('<')[0]?.trim() ?? '';
    return xml === pom ? value : value.replace(/\$\{(.+?)\}/g, (_, name) => valueIn(pom, name));
  };
  const own = pom.replace(
    /<(dependencyManagement|build|profiles|reporting|exclusions)>[^]*?<\/\1>/g,
    '',
  );
  return (own.match(/<dependency>[^]*?<\/dependency>/g) ?? []).map((xml) => {
    const classifier = valueIn(xml, 'classifier');
    const parts = ['groupId', 'artifactId', 'version'].map((tag) => valueIn(xml, tag));
    return [...parts, ...(classifier ? [classifier] : [])].join(':');
  });
}

/** `settings` is the text of gradle.properties and of the version catalog. */
function inGradle(script: string, settings: string): string[] {
  const code = script.replace(/(^|\s)\/\/.*|^\s*\/\*[^]*?\*\//gm, '');
  const definitions = (name: string): string[] =>
    [...`${code}\n${settings}`.matchAll(/([\w.-]+)[ \t]*=[ \t]*(.+)/g)]
      .filter(
        ([, key = '']) =>
          key.replace(/^ext\./, '').replace(/[-_]/g, '.') === name.replace(/[-_]/g, '.'),
      )
      .map(([, , value = '']) => value.trim());
  const versionOf = (name: string): string =>
    definitions(name).flatMap((value) => /^['"]?(\d[\w.+-]*)/.exec(value)?.[1] ?? [])[0] ?? '';

  return [...code.matchAll(GRADLE_DEPENDENCY)].map(([, found = '']) => {
    const written = found.startsWith('libs.')
      ? (definitions(found.slice('libs.'.length)).find((value) => /[:{]/.test(value)) ??
        `":${found}"`)
      : found;
    const field = (key: string): string | undefined =>
      new RegExp(`\\b${key}\\s*[:=]\\s*['"]([^'"]+)`).exec(written)?.[1];
    const module = field('module') ?? (field('group') && `${field('group')}:${field('name')}`);
    const item = module
      ? `${module}:${field('version') ?? versionOf(field('ref') ?? '')}`
      : written.replace(/['"]/g, '');
    return item.replace(/\$\{?([\w.]+)\}?/g, (_, name) => versionOf(name));
  });
}
