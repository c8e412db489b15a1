/** The calls that are not in the route table: providers' to Pakka, and Pakka's to the app. */
import { z } from 'zod';
import { createSchema, type ZodOpenApiPathsObject as Paths } from 'zod-openapi';
import { confirmReply, confirmRequestSchema, notificationSchema } from '../../contracts/documents.js';
import { MAX_WEBHOOK_BYTES } from '../webhooks.js';
import { json, PROBLEM } from './content.js';

function fromProvider(name: string, signatureHeader: string): Paths {
  const post = {
    operationId: `receive${name}Webhook`,
    summary: `Record an event from ${name}`,
    description: `Any signed body of up to ${MAX_WEBHOOK_BYTES} bytes is stored. It answers 404 unless ${name} is configured.`,
    tags: ['webhooks'],
    security: [],
    requestParams: { header: z.object({ [signatureHeader]: z.string() }) },
    requestBody: { required: true, content: json(z.unknown()) },
    responses: {
      200: { description: 'Committed to the ledger', content: json(z.object({ received: z.literal(true) })) },
      default: PROBLEM,
    },
  };
  return { [`/webhooks/${name.toLowerCase()}`]: { post } };
}

export const WEBHOOK_PATHS: Paths = {
  ...fromProvider('Razorpay', 'x-razorpay-signature'),
  ...fromProvider('Stripe', 'stripe-signature'),
};

const signed = {
  security: [],
  requestParams: {
    header: z.object({
      'webhook-id': z.string().describe('The same when a call is repeated.'),
      'webhook-timestamp': z.string().describe('Unix seconds.'),
      'webhook-signature': z.string().describe('By the Standard Webhooks spec, with `APP_SECRET`.'),
    }),
  },
};

export const CALLS_TO_THE_APP: Paths = {
  confirm: {
    post: {
      ...signed,
      operationId: 'confirm',
      summary: 'Sent to CONFIRM_URL: may this paid booking be confirmed?',
      requestBody: { required: true, content: json(confirmRequestSchema) },
      responses: {
        200: {
          description: 'Your decision. `refused` refunds a registered booking',
          // The app writes this reply, so it is Pakka's input.
          content: { 'application/json': { schema: createSchema(confirmReply, { io: 'input' }).schema } },
        },
        default: { description: 'Counts as `later`: Pakka asks again, for `CONFIRM_FOR`' },
      },
    },
  },
  notify: {
    post: {
      ...signed,
      operationId: 'notify',
      summary: 'Sent to NOTIFY_URL, at least once: something has happened',
      requestBody: { required: true, content: json(notificationSchema) },
      responses: {
        '2XX': { description: 'Received' },
        default: { description: 'Pakka sends it again, for `NOTIFY_FOR`' },
      },
    },
  },
};
