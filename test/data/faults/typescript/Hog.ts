// Each function stops by itself, in case the limit that it tries does not.
import { spawn, spawnSync } from 'child_process';
import { once } from 'events';
import { writeFileSync } from 'fs';
import { Worker } from 'worker_threads';

export const one = () => 1;

export function spin(milliseconds: number) {
  const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const end = used() + milliseconds;
  while (used() < end) {}
  return 1;
}

export function spinInChild() {
  spawnSync('timeout', ['20', 'sh', '-c', 'while :; do :; done']);
  return 1;
}

export function leaveSpinning() {
  new Worker('const end = Date.now() + 20000; while (Date.now() < end) {}', { eval: true }).unref();
  return 1;
}

export async function sleep(milliseconds: number) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  return 1;
}

export function heap(megabytes: number) {
  const kept: number[][] = [];
  for (let i = 0; i < megabytes; i++) kept.push(new Array(131072).fill(1));
  return Math.min(kept.length, 1);
}

export function offHeap(megabytes: number) {
  const kept: Buffer[] = [];
  for (let i = 0; i < megabytes; i++) kept.push(Buffer.alloc(1 << 20, 1));
  return 1;
}

export function garbage(megabytes: number) {
  for (let i = 0; i < megabytes; i++) heap(1);
  return 1;
}

export function printOut(kilobytes: number) {
  for (let i = 0; i < kilobytes; i++) console.log('x'.repeat(1023));
  return 1;
}

export function printErr(kilobytes: number) {
  for (let i = 0; i < kilobytes; i++) console.error('x'.repeat(1023));
  return 1;
}

export async function threads(count: number) {
  const started = Array.from({ length: count }, () => new Worker('setTimeout(() => {}, 1000)', { eval: true }));
  await Promise.all(started.map((worker) => once(worker, 'exit')));
  return 1;
}

export async function processes(count: number) {
  await Promise.all(Array.from({ length: count }, () => once(spawn('sleep', ['1']), 'exit')));
  return 1;
}

export function files(count: number, kilobytes: number) {
  for (let i = 0; i < count; i++) writeFileSync(`file${i}.txt`, 'x'.repeat(1024 * kilobytes));
  return 1;
}

export const text = (megabytes: number) => 'x'.repeat(megabytes << 20);
export const items = (count: number) => new Array(count).fill(0);

export function nested(depth: number) {
  let value: unknown[] = [];
  for (let i = 1; i < depth; i++) value = [value];
  return value;
}

export function circular() {
  const value: unknown[] = [];
  value.push(value);
  return value;
}
