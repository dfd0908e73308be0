/** The public suites. `public.json` holds facts about them, and none of their data. */
import type { DatasetInstance } from './instance.js';
import suites from './public.json' with { type: 'json' };

const PUBLIC_HOST = 'https://raw.githubusercontent.com';

export const publicInstances = Object.entries(suites).flatMap(
  ([suite, { credit, repository, commit, instances }]) =>
    instances.map(
      ({ path, ...facts }) =>
        ({
          suite,
          ...facts,
          credit,
          url: `${PUBLIC_HOST}/${repository}/${commit}/${path}`,
        }) as DatasetInstance,
    ),
);
