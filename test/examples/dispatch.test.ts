import { expect, test } from 'vitest';
import { linesOf } from '../support/examples.js';

/** The stops of each van in the plan under a title, such as `08:45 bakery`. */
function routesUnder(title: string, lines: string[]) {
  expect(lines).toContainEqual(expect.stringMatching(`^${title}: found \\d+ with 0 unassigned`));
  expect(lines).toContain(`${title}: optimal`);
  const routes = lines.slice(lines.indexOf(`${title}: optimal`) + 1).slice(0, 2);
  return routes.map((line) => line.replace(/^ +\w+: /, '').split(', '));
}

const jobsIn = (stops: string[]) =>
  stops.map((stop) => stop.slice(6)).filter((id) => !/start|end|lunch/.test(id));

test('dispatching, and planning again in mid-shift', async () => {
  const lines = await linesOf('dispatch');
  const morning = routesUnder('08:00', lines);
  expect(jobsIn(morning.flat()).sort().join(' ')).toBe('bakery clinic library linen linen market school');

  routesUnder('10:00', lines).forEach((stops, van) => {
    const left = jobsIn(morning[van].filter((stop) => stop > '10:01'));
    expect(stops[0]).toBe('10:00 start');
    expect(jobsIn(stops)[0]).toBe(left[0]);
    expect(
      jobsIn(stops)
        .filter((id) => id !== 'pharmacy')
        .sort(),
    ).toEqual(left.sort());
  });
  expect(lines.slice(-2).join()).toContain('pharmacy');
});
