// A week's roster that covers every shift, respects days off and rest, and shares the nights fairly.
import { Model, solve, sum } from 'incumbent';

const days = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const needed = { day: 2, night: 1 };
const shifts = Object.keys(needed);
const staff = [
  { id: 'Ada', off: ['Sat', 'Sun'] },
  { id: 'Ben', off: ['Mon'] },
  { id: 'Cleo', off: ['Wed', 'Thu'] },
  { id: 'Dev', off: ['Fri'] },
  { id: 'Eve', off: ['Tue'] },
];

const model = new Model();
// There is a variable only where someone is available.
const possible = staff.flatMap((person) =>
  days
    .filter((day) => !person.off.includes(day))
    .flatMap((day) => shifts.map((shift) => [person, day, shift])),
);
const work = model.sparseVariables('work', possible, { upper: 1, integer: true });
const works = (...keys) => (work.has(...keys) ? work.get(...keys) : 0);
const mostNights = model.integer('mostNights');

for (const day of days) {
  for (const shift of shifts) {
    const present = sum(staff, (person) => works(person, day, shift));
    model.add(`cover:${day}:${shift}`, present.eq(needed[shift]));
  }
}
for (const person of staff) {
  const on = (day) => sum(shifts, (shift) => works(person, day, shift));
  for (const day of days) model.add(`once:${person.id}:${day}`, on(day).le(1));
  for (const [before, day] of days.slice(1).entries()) {
    const backToBack = sum([works(person, days[before], 'night'), works(person, day, 'day')]);
    model.add(`rest:${person.id}:${day}`, backToBack.le(1));
  }
  model.add(`load:${person.id}`, sum(days, on).between(4, 5));
  const nights = sum(days, (day) => works(person, day, 'night'));
  model.add(`nights:${person.id}`, nights.le(mostNights));
}
model.minimize(mostNights);

const run = solve(model, { timeLimitSeconds: 30 });
run.on('incumbent', ({ value }) =>
  console.log(`found a roster with at most ${value(mostNights)} nights each`),
);
const result = await run;
if (result.status !== 'optimal' && result.status !== 'feasible') throw new Error(result.status);

console.log(`${result.status}: at most ${result.objective} nights each`);
for (const person of staff) {
  const week = days.map(
    (day) => shifts.find((shift) => result.value(works(person, day, shift)) === 1) ?? '-',
  );
  console.log(
    [person.id, ...week]
      .map((cell) => cell.padEnd(6))
      .join('')
      .trimEnd(),
  );
}
