/** A decision that was sent to a case's workflow. */
import { Refusal } from '../../contracts/refusal.js';
import { parse, signedDecision } from '../../contracts/requests.js';
import { messageOf } from '../../contracts/text.js';
import type { Case } from '../../domain/reviews/cases.js';
import { Unavailable, type Database } from '../db/database.js';
import { readCase } from './cases.js';
import { decideCase } from './decisions.js';

/** Anyone who may signal can give any name, so the ledger says where the name came from. */
const unproven = (name: string): string => `${name} (via Temporal)`;

/** Gives the decided case, or why the decision is refused. It can be repeated. */
export async function decideThroughTemporal(
  db: Database,
  caseId: string,
  sent: unknown,
): Promise<Case | Refusal> {
  try {
    const given = parse(signedDecision, sent);
    const decision = { ...given, by: unproven(given.by) };
    const known = await readCase(db, caseId);
    const isRepeat =
      known?.decidedBy === decision.by && known.outcome === decision.action && known.note === decision.note;
    return isRepeat ? known : await decideCase(db, caseId, decision);
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    db.log.warn({ caseId, cause: messageOf(error) }, 'decision rejected');
    // Trying again would not help, and would hold up the next decision. The cause may quote data, so only the log has it.
    return error instanceof Refusal
      ? error
      : new Refusal('conflict', 'not_possible', 'Pakka could not carry this out. The worker’s log says why.');
  }
}
