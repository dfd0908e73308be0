/** Deliveries scattered over a square, with vans of about 25 stops from a depot in the middle. */
export function randomCity(stops) {
  const upTo = (most) => Math.ceil(most * (1 - Math.random()));
  const places = Array.from({ length: stops }, () => ({ x: upTo(1000), y: upTo(1000) }));
  return {
    kind: 'routing',
    locations: [{ x: 500, y: 500 }, ...places],
    vehicles: [{ id: 'van', count: Math.ceil(stops / 10), start: 0, end: 0, capacity: [125] }],
    jobs: places.map((_, index) => ({ id: String(index + 1), location: index + 1, delivery: [upTo(9)] })),
  };
}
