import { expect } from 'chai';

export function reach() { return typeof expect; }
