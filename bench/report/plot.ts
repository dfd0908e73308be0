/** What the page's script is given to draw: lines that move in steps. */
import { html, jsonScript, type Content, type Markup } from './markup.js';

export type Point = [x: number, y: number];

export interface Stroke {
  colour: string;
  dash: number[];
}

export interface Line extends Stroke {
  /** Lines of one label share an entry in the legend. */
  label: string;
  /** Tells them apart in a tooltip. */
  detail?: string;
  points: Point[];
  /** Whether to mark each point but the last, which only ends the line. */
  marked?: boolean;
}

export interface Axis {
  title: string;
  log?: boolean;
  min?: number;
  max?: number;
  /** Follows each value. */
  unit?: string;
}

export interface Plot {
  x: Axis;
  y: Axis;
  lines: Line[];
}

/** Okabe and Ito's colours, which the colour-blind can tell apart, less the yellow. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#222222'];
const DASHES = [[], [9, 4], [3, 3], [12, 3, 3, 3]];

/** Of the configuration at this position, throughout the page. */
export function strokeOf(position: number): Stroke {
  const round = Math.floor(position / COLOURS.length);
  return { colour: COLOURS[position % COLOURS.length], dash: DASHES[round % DASHES.length] };
}

export function keyed(name: string, position: number): Markup {
  return html`<span class="key" style="background: ${strokeOf(position).colour}"></span>${name}`;
}

/** It draws the first plot, or the one at the position that is chosen in its section. */
export function figure(title: string, caption: Content, plots: Plot[]): Markup {
  return html`<figure class="plot">
    <h3>${title}</h3>
    <div class="canvas"><canvas role="img" aria-label="${title}"></canvas></div>
    <figcaption>${caption}</figcaption>
    ${jsonScript(plots)}
  </figure>`;
}
