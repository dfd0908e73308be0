// Solves again after the data changes, starting from the last answer. Names carry it from one model to the next.
import { Model, solve, sum, valuesByName } from 'incumbent';

async function load(title, orders, start) {
  const model = new Model();
  const take = model.binaries('take', orders);
  const total = (field) => sum(orders, (order) => take.get(order).times(order[field]));
  model.add('weight', total('weight').le(20));
  model.maximize(total('profit'));

  const run = solve(model, { start, timeLimitSeconds: 30 });
  run.on('incumbent', ({ solver, objective }) => {
    if (solver === 'start') console.log(`${title}: the start earns ${objective}`);
  });
  const result = await run;
  if (result.status !== 'optimal' && result.status !== 'feasible') throw new Error(result.status);

  for (const warning of result.warnings) console.log(`${title}: ${warning}`);
  const taken = orders.filter((order) => result.value(take.get(order)) === 1);
  console.log(`${title}: ${taken.map((order) => order.id).join(', ')} earn ${result.objective}`);
  return { values: valuesByName(model, result) };
}

const orders = [
  { id: 'bricks', weight: 9, profit: 50 },
  { id: 'timber', weight: 7, profit: 42 },
  { id: 'glass', weight: 4, profit: 30 },
  { id: 'sand', weight: 11, profit: 45 },
];
const monday = await load('Monday', orders);

// A price changes: the whole of the last answer still fits.
orders[3].profit = 75;
const tuesday = await load('Tuesday', orders, monday);

// An order arrives: the last answer is now a partial start, and the order of the list does not matter.
await load('Wednesday', [{ id: 'steel', weight: 5, profit: 60 }, ...orders], tuesday);
