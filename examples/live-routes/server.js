// Streams ever better routes to a web page, and stops solving when the page goes away.
//   node server.js [PORT] [HOST]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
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

/** Resolves once the event has left, or the client has. */
function send(response, event, data) {
  return new Promise((resolve) =>
    response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`, resolve),
  );
}

async function streamRoutes(query, response) {
  const problem = randomCity(wholeNumber(query, 'stops', 400, 2000));
  const timeLimitSeconds = wholeNumber(query, 'seconds', 20, 600);
  const run = solve(problem, { timeLimitSeconds });
  response.on('close', () => run.stop());
  // The loop skips to the latest incumbent when it lags, so a slow client builds up no queue.
  for await (const plan of run) {
    const { objective, seconds } = plan;
    await send(response, 'incumbent', { objective, seconds, svg: routesToSvg(problem, plan) });
  }
  const { status, stopReason, objective } = await run;
  console.log(`solve ended: ${stopReason}, cost ${objective.toFixed(0)}`);
  await send(response, 'result', { status, stopReason });
}

async function serveEvents(query, response) {
  // An EventSource cannot read the body of an error status, so a failure is an event too.
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  try {
    if (++solving > MOST_SOLVES) throw new Error('the server is busy');
    await streamRoutes(query, response);
  } catch (error) {
    await send(response, 'failure', { message: error.message });
  } finally {
    solving--;
    response.end();
  }
}

const server = createServer((request, response) => {
  const [path, query] = request.url.split('?');
  if (path === '/') response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  else if (path === '/solve') void serveEvents(new URLSearchParams(query), response);
  else response.writeHead(404).end('not found');
});
server.listen(Number(port), host, () => console.log(`http://${host}:${server.address().port}/`));
