import type { Authoring } from '../authoring';

/** For a pack that is made where Python is not installed. */
const USUAL = '3.12';

export const pin: Authoring['pin'] = async ({ packages }, { version, runsTests, framework }) => {
  const minor = /\d+\.\d+/.exec(version ?? '')?.[0] ?? USUAL;
  const pytest = runsTests ? /pytest (\d+\.[\w.]+)/.exec((await framework()) ?? '')?.[1] : '';
  const pip = runsTests ? [`python3 -m pip install pytest${pytest ? `==${pytest}` : ''}`] : [];
  const conditions = [
    `import sys; assert sys.version.startswith("${minor}.")`,
    ...(packages ? ['import pip'] : []),
    ...(runsTests
      ? [`import pytest; assert pytest.__version__ ${pytest ? `== "${pytest}"` : '>= "7"'}`]
      : []),
  ];
  return {
    id: 'python',
    version: minor,
    test: `python3 -c '${conditions.join('; ')}'`,
    // A distribution has only one Python, and uv fetches any.
    install: [
      'apt_install python3-pip ca-certificates',
      'python3 -m pip install --upgrade --target "$root/uv" uv',
      // Left to itself, uv trusts only its own certificates, and fails behind a campus proxy.
      `SSL_CERT_FILE="\${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" UV_PYTHON_INSTALL_DIR="$root/pythons" "$root/uv/bin/uv" venv --clear --seed --python ${minor} "$root/python"`,
      'hash -r',
      ...pip,
    ].join('\n'),
    steps: [
      { uses: 'actions/setup-python@v6', with: { 'python-version': minor } },
      ...pip.map((run) => ({ name: 'Install pytest', run })),
    ],
  };
};
