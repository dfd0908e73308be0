import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import {
  cacheFolder,
  fetchInstance,
  fetchSuite,
  instancesOf,
  readProblem,
  type DatasetInstance,
  type FetchProgress,
} from '../../datasets/index.js';
import { startMirror } from './mirror.js';

const text = 'NAME\nROWS\n N cost\n G need\nCOLUMNS\n x cost 3 need 1\nRHS\n rhs need 2\nENDATA\n';
const gzipped = gzipSync(text);
const bzipped = Buffer.from(
  'QlpoOTFBWSZTWawtbhEAABLfgAAQQAA4AC7HnoAOQZxAIABIiTTyaR6Q9QeSDIQgACYJpgS28HlM0EJGC31pcg0gxqMeYkzK4kp9TEKumdaIGQHY9MOwJzoegb8XckU4UJCsLW4R',
  'base64',
);

let folder: string;
let cache: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'incumbent-fetch-'));
  cache = join(folder, 'cache');
  vi.stubEnv('INCUMBENT_MIRROR', '');
});
afterEach(() => {
  rmSync(folder, { recursive: true });
  vi.unstubAllEnvs();
});

const cached = (): string[] => (existsSync(cache) ? readdirSync(cache) : []);
const sending =
  (body: string | Buffer): RequestListener =>
  (_, response) =>
    response.end(body);

function tiny(url?: string): DatasetInstance {
  const sha256 = createHash('sha256').update(text).digest('hex');
  return { suite: 'ours', name: 'tiny', credit: 'us', format: 'mps', url, sha256, bytes: text.length };
}

describe('a download', () => {
  it.each([
    ['tiny.mps', Buffer.from(text)],
    ['tiny.gz', gzipped],
    ['tiny.mps.bz2', bzipped],
  ])('of %s is readable, reports progress and happens once', async (path, body) => {
    const { url, requests } = await startMirror(sending(body));
    const progress: FetchProgress[] = [];
    const options = { cache, onProgress: (step: FetchProgress) => progress.push(step) };
    const file = await fetchInstance(tiny(`${url}/${path}`), options);
    expect(await readProblem(file)).toMatchObject({ variableNames: ['x'], rowNames: ['need'] });
    expect(progress.at(-1)).toEqual({ name: 'tiny', bytes: body.length, total: body.length });
    expect(await fetchInstance(tiny(`${url}/${path}`), options)).toBe(file);
    expect(requests).toHaveLength(1);
  });

  const breakingOff: RequestListener = (_, response) => {
    response.writeHead(200, { 'content-length': 1000 }).write('NAME', () => response.socket!.end());
  };

  it.each<[string, string, RequestListener, RegExp]>([
    ['is not found', 'a.mps', (_, response) => response.writeHead(404).end(), /answered 404 Not Found/],
    [
      'gets no answer',
      'a.mps',
      (request) => request.socket.destroy(),
      /the request failed: other side closed/,
    ],
    ['breaks off', 'a.mps', breakingOff, /broke off after \d bytes/],
    ['has other content', 'a.mps', sending(text.replace('3', '4')), /not the expected file.*SHA-256/],
    ['has other gzipped content', 'a.gz', sending(gzipSync('NAME')), /not the expected file.*SHA-256/],
    ['is far too long', 'a.mps', sending(Buffer.alloc(1 << 20)), /not the expected file.*bytes long/],
    ['is truncated gzip', 'a.gz', sending(gzipped.subarray(0, 40)), /gzip data is truncated or corrupt/],
    ['is truncated bzip2', 'a.bz2', sending(bzipped.subarray(0, 60)), /bzip2 data is truncated or corrupt/],
    [
      'is bzip2 without its end',
      'a.bz2',
      sending(bzipped.subarray(0, -5)),
      /bzip2 data is truncated or corrupt/,
    ],
    [
      'is a page and no bzip2',
      'a.bz2',
      sending('<html>Sign in</html>'),
      /bzip2 data is truncated or corrupt/,
    ],
    ['is empty', 'a.bz2', sending(''), /not the expected file|truncated/],
  ])('that %s names the cause and leaves nothing', async (_, path, answer, cause) => {
    const { url } = await startMirror(answer);
    const fetching = fetchInstance(tiny(`${url}/${path}`), { cache });
    await expect(fetching).rejects.toThrow(cause);
    await expect(fetching).rejects.toMatchObject({
      code: 'DownloadError',
      message: expect.stringContaining(`${url}/${path}: `),
    });
    expect(cached()).toEqual([]);
  });

  it('names a refused connection', async () => {
    const { url, close } = await startMirror(sending(text));
    close();
    await expect(fetchInstance(tiny(`${url}/a.mps`), { cache })).rejects.toThrow('ECONNREFUSED');
  });

  it("that is aborted rejects with the signal's reason and leaves nothing", async () => {
    const { url } = await startMirror((_, response) => response.write('NAME'));
    const controller = new AbortController();
    const onProgress = ({ bytes }: FetchProgress): unknown => bytes > 0 && controller.abort('enough');
    const fetching = fetchInstance(tiny(`${url}/a.mps`), { cache, signal: controller.signal, onProgress });
    await expect(fetching).rejects.toBe('enough');
    expect(cached()).toEqual([]);
  });

  it('replaces a cached file that was damaged', async () => {
    const instance = tiny(`${(await startMirror(sending(text))).url}/a.mps`);
    const file = await fetchInstance(instance, { cache });
    writeFileSync(file, readFileSync(file).subarray(0, 30));
    expect(await readProblem(await fetchInstance(instance, { cache }))).toMatchObject({ rowNames: ['need'] });
  });

  it('can be made many times at once', async () => {
    const instance = tiny(`${(await startMirror(sending(text))).url}/a.mps`);
    const files = await Promise.all([1, 2, 3, 4].map(() => fetchInstance(instance, { cache })));
    expect(files.map((file) => [basename(file)])).toEqual(files.map(cached));
  });

  it('follows INCUMBENT_MIRROR and INCUMBENT_CACHE', async () => {
    const [source, mirror] = [await startMirror(sending('')), await startMirror(sending(text))];
    vi.stubEnv('INCUMBENT_MIRROR', `${mirror.url}/copy/`).stubEnv('INCUMBENT_CACHE', cache);
    await fetchInstance(tiny(`${source.url}/a/b.mps`));
    expect([source.requests, mirror.requests]).toEqual([[], ['/copy/a/b.mps']]);
    expect(cacheFolder()).toBe(cache);
    expect(cached()).toHaveLength(1);
  });

  it('refuses a name that would leave the cache', async () => {
    await expect(fetchInstance({ ...tiny(), name: '../up' }, { cache })).rejects.toMatchObject({
      path: 'name',
    });
  });
});

describe('a data folder', () => {
  const entry = { suite: 'ours', name: 'tiny', file: 'a.mps' };
  const holding = (entries: unknown, content = text): { cache: string; data: string } => {
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify(entries));
    writeFileSync(join(folder, 'a.mps'), content);
    return { cache, data: folder };
  };

  it('is used in place, also under the suite that an instance is borrowed from', async () => {
    const borrowed = { ...tiny(), suite: 'mixed', origin: 'ours' };
    for (const instance of [tiny(), borrowed]) {
      expect(await fetchInstance(instance, holding([entry]))).toBe(join(folder, 'a.mps'));
    }
    expect(cached()).toEqual([]);
  });

  it('supplies an instance that it does not list, by its place and its hash', async () => {
    const [instance, file] = [tiny(), join(folder, 'ours', 'tiny.mps')];
    mkdirSync(join(folder, 'ours'));
    writeFileSync(file, text);
    expect(await fetchInstance(instance, holding([]))).toBe(file);
    writeFileSync(file, 'NAME');
    await expect(fetchInstance(instance, holding([]))).rejects.toThrow('not the expected file');
  });

  it('supplies such an instance gzipped', async () => {
    const file = join(folder, 'ours', 'tiny.mps.gz');
    mkdirSync(join(folder, 'ours'));
    writeFileSync(file, gzipSync(text));
    expect(await fetchInstance(tiny(), holding([]))).toBe(file);
  });

  it("does not supply another suite's namesake", async () => {
    await expect(fetchInstance(tiny(), holding([{ ...entry, suite: 'other' }]))).rejects.toThrow(
      'tiny has no source to download',
    );
  });

  it.each([
    [[entry], 'NAME', 'a.mps: this is not the expected file'],
    [[{ ...entry, file: 'b.mps' }], text, 'b.mps: the manifest lists this file, but it is missing'],
    [[{ ...entry, best: '6' }], text, "manifest.json: entry 1 ('tiny'): best: expected number, received '6'"],
    [entry, text, 'manifest.json: expected an array of entries'],
  ])('is refused for %j', async (entries, content, cause) => {
    await expect(fetchInstance(tiny(), holding(entries, content))).rejects.toMatchObject({
      code: 'InputError',
      message: expect.stringContaining(cause),
    });
  });
});

describe('fetchSuite', () => {
  it("adds to a folder's manifest, which then serves as data", async () => {
    const own = { suite: 'own', name: 'a', file: 'a.mps', note: 'kept' };
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify([own]));
    const only = ['shortage-40'];
    const [{ file }] = await fetchSuite('quick', { cache, out: folder, only });
    rmSync(cache, { recursive: true });
    expect(await fetchSuite('quick', { cache, data: folder, out: folder, only })).toMatchObject([{ file }]);
    expect(cached()).toEqual([]);
    expect(await readProblem(file)).toMatchObject({ kind: 'linear' });
    expect(JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'))).toMatchObject([
      own,
      { suite: 'quick', name: 'shortage-40', file: 'quick/shortage-40.mps', status: 'infeasible' },
    ]);
  });

  it('stops at the first failure, unless it has onFailure', async () => {
    const { url: mirror, requests } = await startMirror((_, response) => response.writeHead(500).end());
    await expect(fetchSuite('tsp-large', { cache, mirror })).rejects.toThrow('answered 500');
    expect(requests).toHaveLength(1);
    const onFailure = vi.fn();
    expect(await fetchSuite('tsp-large', { cache, mirror, onFailure })).toEqual([]);
    expect(onFailure.mock.calls.map(([, instance]) => instance)).toEqual(instancesOf('tsp-large'));
  });
});
