import { childrenOf, textOf, type XmlElement, xmlIn } from './documents';
import type { ReportedTest, TestFormat } from './format';

export const junit: TestFormat = {
  read(text) {
    const cases = xmlIn(text, ['testsuites', 'testsuite'], 'testcase');
    return cases && { tests: cases.map(testOf) };
  },
};

function testOf(element: XmlElement): ReportedTest {
  const { name = '', classname = '', status = '' } = element.attribs;
  const test = { key: `${classname}.${name}`, name, group: classname === name ? '' : classname };
  const failures = childrenOf(element, 'failure', 'error');
  if (failures.length > 0 || /^(fail|error)/.test(status))
    return { ...test, outcome: 'failed', message: failures.map(messageOf).join('\n') };
  const skips = childrenOf(element, 'skipped');
  // GoogleTest and CTest mark a test that is switched off by its status alone.
  if (skips.length > 0 || /^(notrun|disabled|skipped)$/.test(status))
    return { ...test, outcome: 'skipped', message: skips.map(messageOf).join('\n') };
  return { ...test, outcome: 'passed' };
}

/** The body is usually a stack trace, which may repeat the message. */
function messageOf(element: XmlElement): string {
  const { message = '' } = element.attribs;
  const body = textOf(element);
  return body.startsWith(message) ? body : `${message}\n${body}`.trim();
}
