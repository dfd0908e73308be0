import { execFileSync } from 'node:child_process';

/**
 * Prints a row of figures for each shape. Each is measured by this program in a process of its own, so that its peak
 * memory is its own. The first argument may name one shape.
 */
export async function tabulateShapes<Shape>(
  shapes: Record<string, Shape>,
  measure: (shape: Shape) => Promise<object>,
): Promise<void> {
  const [program, name] = [process.argv[1], process.argv.at(2)];
  if (name === undefined) {
    const inChild = (shape: string): unknown =>
      JSON.parse(execFileSync(process.execPath, [program, shape], { encoding: 'utf8' }));
    console.table(Object.fromEntries(Object.keys(shapes).map((shape) => [shape, inChild(shape)])));
  } else if (Object.hasOwn(shapes, name)) {
    const figures = await measure(shapes[name]);
    const megabytes = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
    console.log(JSON.stringify({ ...figures, 'peak memory, MB': megabytes }));
  } else {
    console.error(`the shapes are: ${Object.keys(shapes).join(', ')}`);
    process.exitCode = 2;
  }
}
