/** The two BullMQ queues in which jobs wait for a turn: one for any worker, and one for those with a GPU. */
import type { Queue } from 'bullmq';
import type { Link } from './link.js';
import type { Spec } from './spec.js';

export type Lane = 'any' | 'gpu';

/** All that BullMQ holds of a job. */
export interface Turn {
  id: string;
  nonce: string;
  replica: number;
  attempts: number;
}

export const laneOf = ({ device }: Spec): Lane => (device === 'cuda' ? 'gpu' : 'any');

/** Idle workers listen here, and also look by themselves every second. */
export const wakeChannel = ({ prefix }: Link): string => `${prefix}:wake`;

const nameOf = ({ nonce }: Spec, replica: number): string => `${nonce}.${replica}`;

export class Lanes {
  readonly #queues = new Map<Lane, Queue<Turn>>();

  constructor(private readonly link: Link) {}

  /** A turn that is already waiting or running is not added again. */
  async add(id: string, spec: Spec): Promise<void> {
    const { link } = this;
    const turns = Array.from({ length: spec.replicas }, (_, replica) => ({
      name: 'solve',
      data: { id, nonce: spec.nonce, replica, attempts: spec.attempts },
      opts: {
        jobId: nameOf(spec, replica),
        priority: spec.priority,
        removeOnComplete: true,
      },
    }));
    await this.#queueOf(laneOf(spec)).addBulk(turns);
    await link.redis.publish(wakeChannel(link), '');
  }

  /** Takes out the turns that no worker holds. */
  async remove(spec: Spec): Promise<void> {
    for (let replica = 0; replica < spec.replicas; replica++)
      await this.#queueOf(laneOf(spec)).remove(nameOf(spec, replica));
  }

  #queueOf(lane: Lane): Queue<Turn> {
    const { bullmq, redis, prefix } = this.link;
    // It shares the link's connection, which reports its own faults.
    const queue =
      this.#queues.get(lane) ??
      new bullmq.Queue<Turn>(lane, { connection: redis, prefix }).on('error', () => {});
    this.#queues.set(lane, queue);
    return queue;
  }
}
