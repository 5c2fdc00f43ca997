// Each runtime's probe of a sandbox, as `Command.probe` describes it. Java's is agent/SandboxProbe.java.

export const NODE_PROBE = [
  '-e',
  `const fs = require('fs');
  require('crypto').randomBytes(8); new Intl.DateTimeFormat().format(); require('os').tmpdir();
  require('child_process').execFileSync(process.execPath, ['--version']);
  fs.mkdirSync('folder'); fs.writeFileSync('folder/file', 'ok');
  fs.promises.rename('folder/file', 'proof');`,
];

export const PYTHON_PROBE = [
  ...['-s', '-S', '-B', '-c'],
  `import os, subprocess, sys, tempfile, threading, time
os.urandom(8); time.localtime()
subprocess.run([sys.executable, '--version'], check=True, capture_output=True)
path = os.path.join(tempfile.mkdtemp(), 'file')
with open(path, 'w') as file: file.write('ok')
threading.Thread(target=os.rename, args=(path, 'proof')).start()`,
];
