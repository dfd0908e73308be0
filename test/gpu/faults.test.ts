/** It fills the card, so run it alone. */
import { test } from 'vitest';
import { programPath } from '../native/program.js';
import { describeSabotage } from '../stand-in/sabotage.js';
import { absence, device } from './card.js';

const load = `(await import('node:module')).createRequire(entry)(${JSON.stringify(programPath('addon-sabotage.node'))})`;

if (device) await describeSabotage(`const saboteur = ${load};`);
else test(`needs a card (${absence})`, ({ skip }) => skip(absence));
