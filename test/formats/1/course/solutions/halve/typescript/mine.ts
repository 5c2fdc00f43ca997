import assert from 'node:assert';
import { Half } from './Half';

it('rounds down', () => assert.equal(Half.of(3), 1));
