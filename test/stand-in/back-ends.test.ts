/** The host's side of the GPU back ends, which a machine without a card can test in no other way. */
import './addon.js';
import { describeFeasibilityJumpOn } from '../solvers/feasibility-jump/behaviour.js';
import { describePdlpOn } from '../solvers/pdlp/behaviour.js';
import { describeRoutingOn } from '../solvers/routing/behaviour.js';

describePdlpOn('cuda:0');
describeFeasibilityJumpOn('cuda:0');
describeRoutingOn('cuda:0');
