/** Splits a TSPLIB or VRPLIB file into its keys and sections. */
import { InputError } from '../../core/input/errors.js';
import { show, suggest } from '../../core/input/schema.js';
import { columnsIn, notNegative, refusal, type Line, type Warn } from '../routing/lines.js';

const KEYS = [
  'NAME',
  'COMMENT',
  'TYPE',
  'DIMENSION',
  'VEHICLES',
  'CAPACITY',
  'DISTANCE',
  'SERVICE_TIME',
  'VEHICLES_MAX_DISTANCE',
  'VEHICLES_MAX_DURATION',
  'VEHICLES_MAX_RELOADS',
  'EDGE_WEIGHT_TYPE',
  'EDGE_WEIGHT_FORMAT',
  'NODE_COORD_TYPE',
  'DISPLAY_DATA_TYPE',
] as const;

/** These have a row for each vehicle. */
export const VEHICLE_SECTIONS = [
  'CAPACITY_SECTION',
  'VEHICLES_DEPOT_SECTION',
  'VEHICLES_ALLOWED_CLIENTS_SECTION',
  'VEHICLES_FIXED_COST_SECTION',
  'VEHICLES_UNIT_DISTANCE_COST_SECTION',
  'VEHICLES_RELOAD_DEPOT_SECTION',
  'VEHICLES_MAX_RELOADS_SECTION',
] as const;

const SECTIONS = [
  'NODE_COORD_SECTION',
  'DISPLAY_DATA_SECTION',
  'EDGE_WEIGHT_SECTION',
  'DEMAND_SECTION',
  'SERVICE_TIME_SECTION',
  'TIME_WINDOW_SECTION',
  'RELEASE_TIME_SECTION',
  'PRIZE_SECTION',
  'DEPOT_SECTION',
  ...VEHICLE_SECTIONS,
] as const;

/** Parts of the two formats that change the problem in ways that this reader does not follow. */
const UNSUPPORTED =
  /^(FIXED_EDGES|EDGE_DATA|TOUR|BACKHAUL|LINEHAUL|PICKUP_AND_DELIVERY|MUTUALLY_EXCLUSIVE_GROUP)(_SECTION|_FORMAT)?$/;

export type Key = (typeof KEYS)[number];
export type SectionName = (typeof SECTIONS)[number];

export interface Section extends Line {
  name: SectionName;
  rows: Line[];
}

/** A key's `text` is its value. */
export type Parts = { [name in Key]?: Line } & { [name in SectionName]?: Section };

const isOneOf = <Name extends string>(names: readonly Name[], name: string): name is Name =>
  names.includes(name as Name);

export function partsOf(lines: readonly Line[], warn: Warn): Parts {
  const parts: Parts = {};
  let section: Section | undefined;
  const content = lines.filter(({ text }) => !text.startsWith('#'));
  for (const row of content) {
    const [, word, text] = /^([a-z]\w*)\s*:?\s*(.*)$/is.exec(row.text) ?? [];
    if (!word) {
      if (!section) throw refusal(row, `expected a key or a section's name, but found ${show(row.text)}`);
      section.rows.push(row);
      continue;
    }
    const name = word.toUpperCase();
    if (name === 'EOF') {
      const next = content.find(({ line, text }) => line > row.line && !/^EOF$/i.test(text));
      if (next) warn(next.line, 'the text after EOF is ignored');
      break;
    }
    if (name in parts && name !== 'COMMENT') throw refusal(row, `${name} is given twice`);
    const value = { line: row.line, text };
    if (isOneOf(SECTIONS, name)) {
      section = parts[name] = { ...value, name, rows: text === '' ? [] : [value] };
    } else if (isOneOf(KEYS, name)) {
      section = undefined;
      parts[name] = value;
    } else if (UNSUPPORTED.test(name)) {
      throw refusal(row, `${name} is not supported`);
    } else {
      throw refusal(row, `unknown key or section ${show(word)}; ${suggest(name, [...KEYS, ...SECTIONS])}`);
    }
  }
  return parts;
}

export function required<Name extends keyof Parts>(parts: Parts, name: Name): NonNullable<Parts[Name]> {
  const part = parts[name];
  if (part) return part;
  throw new InputError(`${name} is missing`);
}

/** The value of a key that holds one number, which may not be negative. */
export function amountOf(parts: Parts, key: Key): number | undefined {
  const row = parts[key];
  if (row?.text === '') throw refusal(row, `${key} has no value`);
  return row && notNegative(row, key, columnsIn(row, [key])[0]);
}

/** The first word of a key's value, since a remark may follow it. */
export function wordOf({ text }: Line): string {
  return text.split(/[\s(]/, 1)[0].toUpperCase();
}
