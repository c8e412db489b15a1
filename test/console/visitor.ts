/** The console over plain HTTP, as a browser on its own origin would use it. */
export async function visit(
  url: string,
  path: string,
  cookie = '',
  form?: Record<string, string>,
  headers = {},
) {
  const response = await fetch(`${url}/console${path}`, {
    method: form ? 'POST' : 'GET',
    redirect: 'manual',
    headers: { cookie, ...(form && { origin: url }), ...headers },
    body: form && new URLSearchParams(form),
  });
  const html = await response.text();
  return { status: response.status, headers: response.headers, html, text: html.replace(/<[^>]*>/g, '') };
}

export async function sessionCookie(url: string, key: string) {
  const { headers } = await visit(url, '/sign-in', '', { key });
  return headers.get('set-cookie')!.split(';')[0]!;
}
