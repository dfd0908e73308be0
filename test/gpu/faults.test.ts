import { test } from 'vitest';
import { programPath } from '../native/program.js';
import { describeSabotage } from '../stand-in/sabotage.js';
import { absence, device } from './card.js';

const load = `(await import('node:module')).createRequire(entry)(${JSON.stringify(programPath('addon-sabotage.node'))})`;

const reason = device ? 'it fills the card, so run it alone with INCUMBENT_TEST_FULL_CARD=1' : absence;

if (device && process.env.INCUMBENT_TEST_FULL_CARD) await describeSabotage(`const saboteur = ${load};`);
else test(`is skipped: ${reason}`, ({ skip }) => skip(reason));
