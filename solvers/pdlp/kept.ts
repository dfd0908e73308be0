/** The back ends that users' sessions keep between solves, each with its scaling, its arrays and its graphs. */
import type { Session } from '../../core/run/session.js';
import type { PdlpSession } from './session.js';
import type { SearchRequest } from './state.js';
import { MOST_KEPT } from './tuning.js';

export interface Kept extends Pick<SearchRequest, 'device' | 'graphs'> {
  session: PdlpSession;
  presolved: boolean;
  close(): void;
}

/** Least recently used first. The collector cannot see what a dropped session holds, so their number is limited. */
let owners: WeakRef<Session>[] = [];

/** The caller is to close it. */
export function takeKept(owner: Session | undefined): Kept | undefined {
  const kept = owner?.keptByPdlp as Kept | undefined;
  if (kept) owner!.keptByPdlp = undefined;
  return kept;
}

export function keep(owner: Session, kept: Omit<Kept, 'close'>): void {
  takeKept(owner)?.close();
  if (owner.isClosed) return kept.session.close();
  owners = owners.filter((it) => it.deref()?.keptByPdlp);
  if (owners.length >= MOST_KEPT) takeKept(owners.shift()!.deref())!.close();
  owners.push(new WeakRef(owner));
  owner.keptByPdlp = { ...kept, close: () => kept.session.close() };
}

/** Gives up every back end that is not in use. Returns whether there was any. */
export async function releaseKept(): Promise<boolean> {
  const all = owners.splice(0).flatMap((owner) => takeKept(owner.deref()) ?? []);
  await Promise.allSettled(all.map(({ session }) => session.release().finally(() => session.close())));
  return all.length > 0;
}
