import type { z } from 'zod';
import type { ZodOpenApiContentObject, ZodOpenApiResponseObject } from 'zod-openapi';
import { problemSchema } from '../problems.js';

export function json(schema: z.ZodType): ZodOpenApiContentObject {
  return { 'application/json': { schema } };
}

export const PROBLEM: ZodOpenApiResponseObject = {
  id: 'Problem',
  description: 'An RFC 9457 problem document. After a 502 or 503, repeat the request.',
  content: { 'application/problem+json': { schema: problemSchema } },
};
