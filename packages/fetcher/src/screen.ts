import { type AgentRules, type Statement, statementsInHeaders } from '@mannerly/robots';
import { abortable } from '@mannerly/scheduler';
import type { SendOptions } from './door.js';
import type { BodyPolicy, ResponseHead } from './message.js';
import { type Outcome, reserved } from './outcome.js';
import { isMining, type Purpose, reservationIn } from './purpose.js';
import type { TdmFiles } from './tdm-files.js';
import { mayHaveMetas, tdmMetasOf } from './tdm-metas.js';

export interface Screening {
  url: URL;
  agent: AgentRules;
  /** The door's own, which the options can replace. */
  purpose: Purpose | undefined;
  tdmFiles: TdmFiles;
  send(options: SendOptions): Promise<Outcome>;
}

/** Sends a hop unless its site reserves it from the purpose, and notes on the answer what the site's files say of it. */
export function screen(screening: Screening, options: SendOptions): Promise<Outcome> {
  const { purpose = screening.purpose } = options;
  const stated = screening.agent.statements(screening.url);
  if (purpose) return screenFor(purpose, stated, screening, options);
  const sent = screening.send(options);
  return stated.length === 0 ? sent : sent.then((outcome) => noting(outcome, stated));
}

async function screenFor(
  purpose: Purpose,
  inRobots: readonly Statement[],
  { url, tdmFiles, send }: Screening,
  options: SendOptions,
): Promise<Outcome> {
  let stated = inRobots;
  if (isMining(purpose) && !reservationIn(stated, purpose)) {
    const file = await abortable(tdmFiles.ask(url.origin, options), options.waitSignal ?? options.signal);
    if (file.kind === 'deferred') return file;
    stated = stated.concat(file.says(url) ?? []);
  }
  const before = reservationIn(stated, purpose);
  if (before) return reserved(url, purpose, before);

  const outcome = await send({ ...options, policy: withholding(options.policy, purpose) });
  if (outcome.kind !== 'answered' || !isAboutContent(outcome.response)) return noting(outcome, stated);
  const { response } = outcome;
  const inMetas = isMining(purpose) ? await tdmMetasOf(response) : [];
  const after = reservationIn([...statementsInHeaders(response.headers), ...inMetas], purpose);
  if (!after) return noting(outcome, stated);
  response.body?.discard();
  return reserved(url, purpose, after);
}

/** A redirect is still followed, and an error still retried or reported, whatever its headers reserve. */
function isAboutContent({ status }: ResponseHead): boolean {
  return status < 300 || status === 304;
}

/** Leaves a body that its headers reserve undownloaded, unless a meta tag in it could overrule them. */
function withholding(policy: BodyPolicy, purpose: Purpose): BodyPolicy {
  function isOpen(head: ResponseHead): boolean {
    const reservation = reservationIn(statementsInHeaders(head.headers), purpose);
    return !reservation || (reservation.scheme === 'tdmrep' && isAboutContent(head) && mayHaveMetas(head));
  }
  return { ...policy, wants: (head) => isOpen(head) && policy.wants(head) };
}

function noting(outcome: Outcome, stated: readonly Statement[]): Outcome {
  return outcome.kind === 'answered' ? { kind: 'answered', response: { stated, ...outcome.response } } : outcome;
}
