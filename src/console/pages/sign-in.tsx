import type { Problem } from '../../api/problems.js';
import { Brand } from '../layout.js';
import { paths, type Page } from '../page.js';
import { Notice } from '../parts.js';

const WHY = new Map([
  ['left', 'You are signed out.'],
  ['expired', 'Your session had ended, so nothing was done. Sign in and try again.'],
]);

export function signInPage(next: string, { problem, why }: { problem?: Problem; why?: string | null }): Page {
  const reason = WHY.get(why ?? '');
  return {
    title: 'Sign in',
    status: problem?.status,
    body: (
      <div className="stack narrow gate">
        <Brand />
        <form className="card form" method="post" action={paths.signIn()}>
          <h1>Sign in to the console</h1>
          {problem && <Notice tone="bad">{problem.message}</Notice>}
          {reason && <Notice tone="plain">{reason}</Notice>}
          <input type="hidden" name="next" value={next} />
          {/* Password managers file a key under a user name. */}
          <input hidden autoComplete="username" defaultValue="operator" />
          <label className="field">
            <span>Operator key</span>
            <input type="password" name="key" required autoFocus autoComplete="current-password" />
            <small>
              Yours from <code>OPERATOR_KEYS</code>. Its name is recorded with each decision that you make.
            </small>
          </label>
          <button className="primary">Sign in</button>
        </form>
      </div>
    ),
  };
}
