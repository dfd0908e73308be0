/** Where Redis is. No error here repeats what it was given, since that may hold a password. */
import type { ConnectionOptions } from 'node:tls';
import { InputError } from '../core/errors.js';

export interface RedisAddress {
  host: string;
  /** Default 6379. */
  port?: number;
  username?: string;
  password?: string;
  db?: number;
  /** `{}` for TLS with the system's authorities. */
  tls?: ConnectionOptions;
}

const refusal = (): InputError =>
  new InputError(
    'expected a URL such as redis://USER:PASSWORD@HOST:6379/0 or rediss://HOST, or { host, port }',
    {
      path: 'redis',
    },
  );

function fromUrl(text: string): RedisAddress {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !hostname || !/^\/?\d*$/.test(pathname) || search || hash)
      throw refusal();
    return {
      host: hostname.replace(/^\[|\]$/g, ''),
      port: port ? Number(port) : undefined,
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || undefined,
      db: Number(pathname.slice(1)),
      tls: protocol === 'rediss:' ? {} : undefined,
    };
  } catch {
    throw refusal();
  }
}

export function addressOf(given: unknown): RedisAddress & { port: number } {
  const address = typeof given === 'string' || given instanceof URL ? fromUrl(String(given)) : given;
  const {
    host,
    port = 6379,
    username,
    db,
    tls,
    password = process.env.INCUMBENT_REDIS_PASSWORD,
  } = (address ?? {}) as RedisAddress;
  if (typeof host !== 'string' || !Number.isInteger(port)) throw refusal();
  return { host, port, username, password, db, tls };
}
