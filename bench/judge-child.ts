/** The process that checks an outside program's solution file. */
import { answer } from './isolate.js';
import { judgePeer } from './peer-answer.js';
import { readPeerSolution } from './peer-solution.js';
import { readInstance, type RunReply, type RunRequest } from './run-parts.js';

export interface JudgeRequest extends RunRequest {
  solution: string;
  seconds: number;
}

await answer(async (request: JudgeRequest): Promise<RunReply> => {
  const problem = await readInstance(request, true);
  const given = await readPeerSolution(request.solution, problem);
  return { ...(await judgePeer(problem, request, given, request.seconds)), afterSeconds: 0 };
});
