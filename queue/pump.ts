/** Runs a task on demand, never twice at once. Demands that come while it runs make it run once more. */
export class Pump {
  #running?: Promise<void>;
  #isWanted = false;

  constructor(
    private readonly task: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves once a run that began after this call has ended. */
  run(): Promise<void> {
    this.#isWanted = true;
    return (this.#running ??= this.#drain());
  }

  async #drain(): Promise<void> {
    while (this.#isWanted) {
      this.#isWanted = false;
      await this.task().catch(this.onError);
    }
    this.#running = undefined;
  }
}
