/** A problem stored as JSON: the fields of `LinearProblem` or of `RoutingProblem`, with infinities as strings. */
import { InputError } from '../../core/input/errors.js';
import { show } from '../../core/input/schema.js';
import { parseJson } from '../files/text-file.js';

/** What a file without `formatVersion` has, now and in every later release. */
export const FORMAT_VERSION = 1;
/** That of a linear problem with a quadratic objective, logic or ranked objectives, and of a routing problem with rules for fleets. */
export const EXTENDED_VERSION = 2;

/** The problem's own fields, once its version has been checked. */
export function problemFieldsIn(text: string, file?: string): Record<string, unknown> {
  const data = parseJson(text, file);
  if (typeof data !== 'object' || data === null || Array.isArray(data)) {
    throw new InputError(`expected an object with a problem's fields, received ${show(data)}`);
  }
  const { formatVersion = FORMAT_VERSION, ...fields } = data as Record<string, unknown>;
  const versions = [FORMAT_VERSION, EXTENDED_VERSION];
  if (!versions.includes(formatVersion as number)) {
    throw new InputError(
      `this release reads version ${versions.join(' or ')}, received ${show(formatVersion)}`,
      {
        path: 'formatVersion',
      },
    );
  }
  return fields;
}
