import { expect, test } from 'vitest';
import { linesOf } from '../support/examples.js';

test('facility location', async () => {
  // Lyon and Nantes cost 750 in rent. Each shop uses the nearer, but for 20 units that Nantes has no room for.
  expect(await linesOf('facility-location')).toEqual([
    'optimal: rent 750, transport 490',
    expect.stringMatching(/^Lyon supplies .*Dijon, Toulon/),
    expect.stringMatching(/^Nantes supplies Paris, Rennes/),
  ]);
});

test('shift rostering', async () => {
  const lines = await linesOf('shift-rostering');
  expect(lines.slice(-7, -5)).toEqual([
    'found a roster with at most 2 nights each',
    'optimal: at most 2 nights each',
  ]);
  const weeks = lines.slice(-5).map((line) => line.split(/ +/).slice(1));
  for (let day = 0; day < 7; day++) {
    expect(weeks.map((week) => week[day]).sort()).toEqual(['-', '-', 'day', 'day', 'night']);
  }
  for (const week of weeks) expect(week.join(' ')).not.toContain('night day');
  expect(weeks[0].slice(5)).toEqual(['-', '-']);
});

test('re-solving after the data changes', async () => {
  expect(await linesOf('re-solve')).toEqual([
    'Monday: bricks, timber, glass earn 122',
    'Tuesday: the start earns 122',
    'Tuesday: bricks, sand earn 125',
    'Wednesday: the start earns 125',
    expect.stringContaining('Wednesday: the start lacks 1 variable'),
    'Wednesday: steel, glass, sand earn 165',
  ]);
});
