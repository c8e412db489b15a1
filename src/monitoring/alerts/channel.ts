/** Posts to a Slack-compatible incoming webhook. */

/** Rejects unless the channel took the text. */
export type Channel = (text: string) => Promise<void>;

/** Its message is a code. The URL is a secret, and an error from `fetch` may quote it. */
export class ChannelError extends Error {
  override readonly name = 'ChannelError';
}

const POST_TIMEOUT_MS = 5000;
const ZERO_WIDTH_SPACE = '\u200B';

/** Slack reads `<…>` as a link or a mention, and decodes only these three entities. Its imitators also act on a bare `@here`. */
function inert(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', `@${ZERO_WIDTH_SPACE}`)
    .replaceAll('](', `]${ZERO_WIDTH_SPACE}(`);
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'failed';
  return error.cause instanceof Error && 'code' in error.cause ? String(error.cause.code) : error.name;
}

export function createChannel(url: string): Channel {
  return async (text) => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ text: inert(text), mrkdwn: false, unfurl_links: false, unfurl_media: false }),
      redirect: 'manual',
      signal: AbortSignal.timeout(POST_TIMEOUT_MS),
    }).catch((error: unknown) => {
      throw new ChannelError(codeOf(error));
    });
    await response.body?.cancel().catch(() => undefined);
    if (!response.ok) throw new ChannelError(`http_${response.status}`);
  };
}
