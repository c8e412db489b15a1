import { parsePeriod } from '../../contracts/period.js';
import { Refusal } from '../../contracts/refusal.js';
import { exportMovements } from '../../finance/export.js';
import { pick } from '../forms.js';
import type { Outcome, Page, Visit } from '../page.js';
import { Notice } from '../parts.js';

function formPage({ fields }: Visit, refusal?: Refusal): Page {
  return {
    title: 'Export',
    section: 'export',
    status: refusal && 400,
    body: (
      <div className="stack narrow">
        <div>
          <h1>Export for finance</h1>
          <p>
            A CSV file with a row for each capture, refund and chargeback: gross, fee, tax, net, bank
            reference, booking and resource.
          </p>
        </div>
        <form className="card form">
          {refusal && <Notice tone="bad">{refusal.message}</Notice>}
          <div className="pair">
            {Object.entries({ from: 'First day', to: 'Last day' }).map(([name, text]) => (
              <label key={name} className="field">
                <span>{text}</span>
                <input type="date" name={name} required defaultValue={fields.get(name) ?? ''} />
              </label>
            ))}
          </div>
          <label className="field">
            <span>Time zone</span>
            <input
              name="zone"
              required
              defaultValue={fields.get('zone') ?? 'UTC'}
              data-zone={fields.has('zone') ? undefined : ''}
            />
            <small>Days begin, and times are written, in this zone.</small>
          </label>
          <div>
            <button className="primary">Download CSV</button>
          </div>
        </form>
      </div>
    ),
  };
}

export function exportPage(visit: Visit): Outcome {
  const typed = pick(visit.fields, 'from', 'to', 'zone');
  if (!typed.from || !typed.to) return formPage(visit);
  try {
    const csv = exportMovements(visit.api.db, parsePeriod(typed, Date.now()), 'csv');
    return { csv, filename: `pakka-${typed.from}-to-${typed.to}.csv`.replace(/[^\w.-]/g, '-') };
  } catch (error) {
    if (error instanceof Refusal) return formPage(visit, error);
    throw error;
  }
}
