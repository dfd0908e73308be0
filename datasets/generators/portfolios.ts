/** Families of mean-variance portfolios, each feasible at every size and seed. */
import type { LinearGenerator } from './columns.js';
import { bell, decimal, inPart, listOf, nonzero } from './draws.js';

const ASSETS_PER_FACTOR = 100;
const MOST_LOADINGS = 20;

/**
 * Risk minus return, long only. Each factor's exposure is a variable, which leaves Q diagonal (Stellato et al., OSQP,
 * 2020). An asset loads on half of the factors, up to a limit.
 */
export const portfolio: LinearGenerator = function* (builder, size, random) {
  const factors = Math.max(2, Math.ceil(size / ASSETS_PER_FACTOR));
  const loadings = Math.min(MOST_LOADINGS, Math.ceil(factors / 2));
  const budget = factors;
  for (let factor = 0; factor < factors; factor++) builder.row('=', 0);
  builder.row('=', 1);
  for (let asset = 0; asset < size; asset++) {
    builder.column(bell(random));
    builder.quadratic(asset, 2 * decimal(random, 0.01, Math.sqrt(factors)));
    for (let k = 0; k < loadings; k++)
      builder.entry(inPart(random, k, loadings, factors), nonzero(random, 2));
    builder.entry(budget, 1);
    if (asset % 16 === 0) yield;
  }
  for (let factor = 0; factor < factors; factor++) {
    builder.column(0);
    builder.lower(-Infinity);
    builder.quadratic(size + factor, 2);
    builder.entry(factor, -1);
  }
};

/** Standard deviations and returns of a year, as shares. */
const YEARLY = {
  market: 0.16,
  style: 0.04,
  specific: [0.15, 0.4],
  riskless: 0.02,
  premium: 0.05,
  alpha: 0.02,
};
const STYLES = 4;

const mean = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The least variance for a required return, with few assets held. The covariance is written out, so Q is dense. */
export const limitedPortfolio: LinearGenerator = function* (builder, size, random) {
  const assets = listOf(size, () => {
    const beta = decimal(random, 0.5, 1.5);
    return {
      exposures: [beta * YEARLY.market, ...listOf(STYLES, () => bell(random) * YEARLY.style)],
      specific: decimal(random, YEARLY.specific[0], YEARLY.specific[1]),
      gain: YEARLY.riskless + beta * YEARLY.premium + bell(random) * YEARLY.alpha,
    };
  });
  const mostHeld = Math.max(3, Math.floor(size / 10));
  const gains = assets.map(({ gain }) => gain).sort((a, b) => b - a);

  const [budget, required, held, firstLink] = [0, 1, 2, 3];
  builder.row('=', 1);
  // Equal shares of the best assets give more than this.
  builder.row('>=', (mean(gains) + mean(gains.slice(0, mostHeld))) / 2);
  builder.row('<=', mostHeld);
  for (const [i, { exposures, specific, gain }] of assets.entries()) {
    builder.row('<=', 0);
    builder.column(0, 1);
    builder.entry(budget, 1);
    builder.entry(required, gain);
    builder.entry(firstLink + i, 1);
    for (let j = 0; j <= i; j++) {
      let covariance = j === i ? specific * specific : 0;
      for (let k = 0; k < exposures.length; k++) covariance += exposures[k] * assets[j].exposures[k];
      builder.quadratic(j, 2 * covariance);
    }
    yield;
  }
  for (let i = 0; i < size; i++) {
    builder.column(0, 1, true);
    builder.entry(held, 1);
    builder.entry(firstLink + i, -1);
  }
};
