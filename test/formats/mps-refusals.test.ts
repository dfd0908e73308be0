import { gzipSync } from 'node:zlib';
import { describe, test } from 'vitest';
import { ending, expectRefusal, lines, start } from './mps-files.js';

describe('what a linear problem cannot hold is refused by name', () => {
  const sections = 'QCMATRIX CSECTION LAZYCONS USERCUTS PWLOBJ';
  test.each([...sections.split(' '), 'csection'])('%s', (section) =>
    expectRefusal(ending(`${section} top`, ' x x 1'), 8, new RegExp(`${section}.* not supported`)),
  );

  test.each([
    [ending() + lines('NAME again', 'QCMATRIX'), 10, /quadratic constraints/],
    [lines('ROWS', ' N first 2 1 0 0'), 2, /multiple objectives/],
  ])('case %#', expectRefusal);
});

describe('a malformed file is refused at its line', () => {
  test.each(['NaN', '1x', '1e', '1d', '1d2d3', '+-1', '--1', '-', '.', '0x10', '1,5'])(
    'the value %s',
    (text) => expectRefusal(ending(` z top ${text}`), 8, /is not a number/),
  );

  test.each<[RegExp, number, string | Uint8Array]>([
    [/empty/, 1, ''],
    [/without ENDATA/, 7, start],
    [/unknown section "Minimize"/, 1, 'Minimize\n x + y\n'],
    [/data line starts with a blank/, 8, ending('z top 1')],
    [/unexpected "top" after RHS/, 8, ending('RHS top 1')],
    [/starts in column 1/, 8, ending(' BOUNDS')],
    [/starting in column 1/, 1, ' ROWS\n'],
    [/second RHS/, 9, ending('RHS', 'RHS')],
    [/ROWS section must come before COLUMNS/, 1, 'COLUMNS\n'],
    [/COLUMNS section must come before ENDATA/, 2, 'ROWS\nENDATA\n'],
    [/unknown objective sense "UP"/, 2, 'OBJSENSE\n UP\n'],
    [/OBJSENSE has no value/, 2, 'OBJSENSE\nROWS\n'],
    [/"top", which is not an N row/, 1, `OBJNAME top\n${ending()}`],
    [/OBJNAME must come before ROWS/, 8, ending('OBJNAME fee')],
    [/unknown row type "X"/, 2, 'ROWS\n X r\n'],
    [/"r" is declared twice/, 3, 'ROWS\n L r\n G r\n'],
    [/"r" is declared twice/, 3, 'ROWS\n N r\n G r\n'],
    [/row "tpo" is not declared/, 8, ending(' z tpo 1')],
    [/row "\$tpo" is not declared/, 8, ending(' z fee 1 $tpo 1')],
    [/row "tpo" is not declared/, 9, ending('RHS', ' b tpo 1')],
    [/row "tpo" is not declared/, 10, ending('RANGES', ' a top 1', ' b tpo 1')],
    [/expected a column name/, 8, ending(' z top')],
    [/expected a column name/, 8, ending(' z top 1 low 1 fee 1')],
    [/infinite coefficient/, 8, ending(' z top Inf')],
    [/infinite coefficient/, 8, ending(' z fee -1e999')],
    [/duplicate coefficient in row "low"/, 8, ending(' y low 0')],
    [/duplicate coefficient in row "fee"/, 8, ending(' x fee 1')],
    [/duplicate coefficient in row "top"/, 9, ending(' y top 1', ' x top 1')],
    [/duplicate coefficient in row "low"/, 10, ending(' x low 1', ' z low 1', ' x low 1')],
    [/duplicate right-hand side/, 9, ending('RHS', ' b top 1 top 1')],
    [/duplicate right-hand side/, 9, ending('RHS', ' b fee 1 fee 1')],
    [/duplicate range/, 9, ending('RANGES', ' b top 1 top 1')],
    [/constant is infinite/, 9, ending('RHS', ' b fee inf')],
    [/"low" would have to be at least \+infinity/, 9, ending('RHS', ' b low 1e30')],
    [/"x" would have to be at most -infinity/, 9, ending('BOUNDS', ' UP b x -1e30')],
    [/column "z" does not appear/, 9, ending('BOUNDS', ' UP b z 1')],
    [/unknown bound type "XX"/, 9, ending('BOUNDS', ' XX b x 1')],
    [/expected a bound type/, 9, ending('BOUNDS', ' UP b x')],
    [/may be on column "x" or on column "1"/, 10, ending(' 1 fee 1', 'BOUNDS', ' BV x 1')],
    [/no INTORG/, 8, ending(" m 'MARKER' 'INTEND'")],
    [/line 8 has no INTEND/, 9, ending(" m 'MARKER' 'INTORG'", " m 'MARKER' 'INTORG'")],
    [/single quotes/, 8, ending(' m MARKER INTORG')],
    [/inside and outside/, 9, ending(" m 'MARKER' 'INTORG'", ' y top 1')],
    [/no-break space/, 8, ending(' z top\u00A01')],
    [/longer than/, 8, start + 'x'.repeat(3 << 20)],
    [/UTF-16/, 1, Buffer.from(`\uFEFF${ending()}`, 'utf16le')],
    [/UTF-16/, 1, Buffer.from(ending(), 'utf16le')],
    [/gzip/, 1, gzipSync(ending())],
    [/binary/, 1, Uint8Array.of(0x50, 0x4b, 3, 4, 10)],
  ])('%s at line %i', (cause, line, content) => expectRefusal(content, line, cause));
});
