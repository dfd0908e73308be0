// Which warehouses to open, and which of them supplies each shop.
import { Model, solve, sum } from 'incumbent';

const sites = [
  { id: 'Lyon', rent: 400, capacity: 90, at: [0, 0] },
  { id: 'Lille', rent: 300, capacity: 60, at: [-1, 5] },
  { id: 'Nantes', rent: 350, capacity: 70, at: [-5, 2] },
  { id: 'Nice', rent: 500, capacity: 80, at: [2, -2] },
];
const shops = [
  { id: 'Paris', demand: 45, at: [-2, 3] },
  { id: 'Rennes', demand: 20, at: [-5, 3] },
  { id: 'Dijon', demand: 25, at: [0, 2] },
  { id: 'Toulon', demand: 30, at: [1, -3] },
  { id: 'Bordeaux', demand: 25, at: [-4, -1] },
];
const distance = ({ at: a }, { at: b }) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

const model = new Model();
const open = model.binaries('open', sites);
const ship = model.variables('ship', sites, shops, { upper: (site, shop) => shop.demand });

for (const shop of shops) {
  const received = sum(sites, (site) => ship.get(site, shop));
  model.add(`demand:${shop.id}`, received.eq(shop.demand));
}
for (const site of sites) {
  const sent = sum(shops, (shop) => ship.get(site, shop));
  model.add(`capacity:${site.id}`, sent.le(open.get(site).times(site.capacity)));
}
const rent = sum(sites, (site) => open.get(site).times(site.rent));
const transport = sum(ship.entries(), ([[site, shop], amount]) => amount.times(distance(site, shop)));
model.minimize(rent.plus(transport));

const result = await solve(model, { timeLimitSeconds: 30 });
if (result.status !== 'optimal' && result.status !== 'feasible') throw new Error(result.status);

const rounded = (expression) => Math.round(result.value(expression));
console.log(`${result.status}: rent ${rounded(rent)}, transport ${rounded(transport)}`);
for (const site of sites.filter((site) => result.value(open.get(site)) === 1)) {
  const served = shops.filter((shop) => rounded(ship.get(site, shop)) > 0);
  console.log(`${site.id} supplies ${served.map((shop) => shop.id).join(', ')}`);
}
