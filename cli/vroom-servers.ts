/** The routing servers that the flags of `incumbent vroom` name. */
import { InputError } from '../core/input/errors.js';
import { show } from '../core/input/schema.js';
import { osrmTable } from '../formats/osrm/table.js';
import type { MatrixSource } from '../formats/vroom/request.js';
import { numberOf } from './flags.js';

export interface ServerFlags {
  host?: string[];
  port?: string[];
  router?: string;
  'max-table-size'?: string;
}

/** Each value is `PROFILE:VALUE`, or a value alone for `car`. */
function byProfile(values: string[] = []): Map<string, string> {
  return new Map(
    values.map((text) => {
      const colon = text.indexOf(':');
      return [colon < 0 ? 'car' : text.slice(0, colon), text.slice(colon + 1)];
    }),
  );
}

function urlOf(address = 'localhost', port = '5000'): string {
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new InputError(`expected [PROFILE:]PORT, received ${show(port)}`, { path: 'port' });
  const [host, ...path] = address.split('/');
  const url = `${port === '443' ? 'https' : 'http'}://${host}:${port}/${path.join('/')}`;
  // A host of digits alone is the port of a HOST:PORT.
  if (/\D/.test(host) && !host.includes('@') && URL.canParse(url)) return url;
  throw new InputError('expected [PROFILE:]HOST[/PATH], with no scheme, and the port in --port', {
    path: 'host',
  });
}

/** No server is asked unless a flag names it. */
export function matrixSourceOf(given: ServerFlags): MatrixSource | undefined {
  const { router = 'osrm' } = given;
  const [hosts, ports] = [byProfile(given.host), byProfile(given.port)];
  const profiles = new Set([...hosts.keys(), ...ports.keys()]);
  if (router !== 'osrm') {
    // Wrappers pass their router along even with a request that has its matrices.
    return () => {
      throw new InputError(`--router: only osrm is offered, received ${show(router)}`);
    };
  }
  if (profiles.size === 0) return undefined;
  const url = Object.fromEntries([...profiles].map((it) => [it, urlOf(hosts.get(it), ports.get(it))]));
  return osrmTable({ url, maxTableSize: numberOf(given, 'max-table-size') });
}
