// A redis-server of our own, on loopback.
const { once } = require('node:events');
const { createServer } = require('node:net');
const { Redis } = require('ioredis');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function startRedis(workspace) {
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''];
  const server = workspace.start('redis-server', settings);
  await server.says('Ready to accept');
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url);
  return {
    url,
    /** Since it started. Commands include those that BullMQ's scripts make. */
    async usage() {
      const info = await client.info();
      const read = (name) => Number(new RegExp(`^${name}:(.*)`, 'm').exec(info)[1]);
      const keys = await client.keys('*');
      const sizes = await Promise.all(keys.map((key) => client.memory('USAGE', key)));
      return {
        cpuMs: 1000 * (read('used_cpu_user') + read('used_cpu_sys')),
        commands: read('total_commands_processed'),
        trafficBytes: read('total_net_input_bytes') + read('total_net_output_bytes'),
        peakBytes: read('used_memory_peak'),
        heldBytes: sizes.reduce((sum, size) => sum + size, 0),
      };
    },
    async stop() {
      client.disconnect();
      server.child.kill();
      await server.ended;
    },
  };
}

module.exports = { startRedis };
