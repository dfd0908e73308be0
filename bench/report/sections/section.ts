import type { Metrics } from '../../metrics.js';
import type { Results } from '../../results.js';
import type { Markup } from '../markup.js';

export interface Subject {
  results: Results;
  /** Of every run. */
  metrics: Metrics[];
  /** Where the runs' pictures are. */
  folder?: string;
}

/** Undefined if it has nothing to show. */
export type Section = (subject: Subject) => Markup | undefined | Promise<Markup | undefined>;
