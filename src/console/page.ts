import type { ReactNode } from 'react';
import type { Api } from '../api/context.js';

/** A request from an operator who is signed in. */
export interface Visit {
  api: Api;
  operator: string;
  /** The `:id` and `:action` of the path. */
  id: string;
  action: string;
  fields: URLSearchParams;
}

export type Section = 'overview' | 'reviews' | 'bookings' | 'export';

export interface Page {
  title: string;
  section?: Section;
  status?: number;
  /** It reloads itself while nobody is using it. */
  live?: boolean;
  body: ReactNode;
  /** For slow work: parts that are sent as they come, after `body`. */
  stream?: AsyncIterable<ReactNode>;
}

export type Outcome = Page | { redirect: string } | { csv: AsyncGenerator<string>; filename: string };

function withQuery(path: string, query: Record<string, string | null | undefined>): string {
  const text = new URLSearchParams(
    Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1])),
  ).toString();
  return text ? `${path}?${text}` : path;
}

type Query = Parameters<typeof withQuery>[1];

export const paths = {
  overview: (query: Query = {}) => withQuery('/console', query),
  signIn: (query: Query = {}) => withQuery('/console/sign-in', query),
  queue: (query: Query = {}) => withQuery('/console/reviews', query),
  export: () => '/console/export',
  bookings: (query: Query = {}) => withQuery('/console/bookings', query),
  case: (id: string, action?: string) =>
    `/console/reviews/${encodeURIComponent(id)}${action ? `/${action}` : ''}`,
  story: (id: string) => `/console/payments/${encodeURIComponent(id)}`,
  event: (id: number) => `/console/events/${id}`,
};
