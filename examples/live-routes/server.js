// Streams ever better routes to a web page, and stops solving when the page goes away.
//   node server.js [PORT] [HOST]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { routesToSvg, solve } from 'incumbent';
import { randomCity } from './city.js';

const [port = '8080', host = '127.0.0.1'] = process.argv.slice(2);
const page = await readFile(new URL('index.html', import.meta.url));
const MOST_SOLVES = 8;
let solving = 0;

function wholeNumber(query, name, fallback, most) {
  const value = Number(query.get(name) ?? fallback);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new RangeError(`${name}: expected a whole number from 1 to ${most}`);
}

const event = (name, data) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

function log({ stopReason, objective }) {
  console.log(`solve ended: ${stopReason}, cost ${objective.toFixed(0)}`);
}

async function* solveEvents(query, signal) {
  try {
    if (++solving > MOST_SOLVES) throw new Error('the server is busy');
    const problem = randomCity(wholeNumber(query, 'stops', 400, 2000));
    const run = solve(problem, { timeLimitSeconds: wholeNumber(query, 'seconds', 20, 600), signal });
    run.then(log, console.error);
    // The loop skips to the latest incumbent when it lags, so a slow client builds up no queue.
    for await (const plan of run) {
      const { objective, seconds } = plan;
      yield event('incumbent', { objective, seconds, svg: routesToSvg(problem, plan) });
    }
    const { status, stopReason } = await run;
    yield event('result', { status, stopReason });
  } catch (error) {
    // An EventSource cannot read the body of an error status, so a failure is an event too.
    yield event('failure', { message: error.message });
  } finally {
    solving--;
  }
}

function serveEvents(query, response) {
  const left = new AbortController();
  response.on('close', () => left.abort());
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  pipeline(solveEvents(query, left.signal), response).catch(() => {}); // It rejects when the client leaves.
}

const server = createServer((request, response) => {
  const [path, query] = request.url.split('?');
  if (path === '/') response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  else if (path === '/solve') serveEvents(new URLSearchParams(query), response);
  else response.writeHead(404).end('not found');
});
server.listen(Number(port), host, () => console.log(`http://${host}:${server.address().port}/`));
