export { resultsToCsv } from './csv.js';
export { resultsToHtml } from './page.js';
