// Prints the cost of the sandbox: npx ts-node test/sandbox/measure.ts

import { openSandbox } from '../../graders/sandbox';
import { command, LIMITS, python, run, said } from './support';

async function report(name: string, rounds: number, action: () => unknown): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  const first = times[0]!.toFixed(2);
  const median = times.sort((a, b) => a - b)[rounds >> 1]!.toFixed(2);
  console.log(`  ${name}: median ${median} ms, first ${first} ms`);
}

async function main(): Promise<void> {
  for (const isolate of [true, false]) {
    console.log(isolate ? 'isolated' : 'limits alone');
    await report('open', 20, () => openSandbox({ isolate }));
    const sandbox = await openSandbox({ isolate });
    await report('start, run and close `true`', 200, () => run(sandbox, command('/bin/true', [])));
    for (const threads of [1, 20]) {
      const script = `import threading
for _ in range(${threads - 1}): threading.Thread(target=time.sleep, args=[60]).start()
print(); time.sleep(60)`;
      const guest = await sandbox.start(python(script), LIMITS);
      await said(guest);
      await report(`a reading of ${threads} threads`, 500, () => guest.usage());
      await report('clear and isFull', 500, () => [guest.folder.clear(), guest.folder.isFull()]);
      await guest.close();
    }
  }
}

void main();
