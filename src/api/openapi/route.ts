import { route, type Route } from '../route.js';

/** Adds the route that describes them all. The document is built at the first request for it. */
export function withOpenApi(routes: Route[]): Route[] {
  let document: Promise<object> | undefined;
  const all: Route[] = [
    ...routes,
    route({
      method: 'get',
      path: '/openapi.json',
      summary: 'This document',
      roles: [],
      async handle() {
        document ??= import('./document.js').then(({ openApiDocument }) => openApiDocument(all));
        return { body: await document };
      },
    }),
  ];
  return all;
}
