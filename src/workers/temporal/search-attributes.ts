import { isGrpcServiceError, type Client, type Connection } from '@temporalio/client';
import { ATTRIBUTES } from '../../contracts/temporal-names.js';

const NAMES = Object.values(ATTRIBUTES).map(({ name }) => name);
const CALL_TIMEOUT_MS = 5000;
/** gRPC status codes, and Temporal's `INDEXED_VALUE_TYPE_KEYWORD`. */
const INVALID_ARGUMENT = 3;
const KEYWORD = 2;

export function registerCommand(namespace: string): string {
  const names = NAMES.map((name) => `--name ${name} --type Keyword`).join(' ');
  return `temporal operator search-attribute create --namespace ${namespace} ${names}`;
}

/** Asks with a query, since Temporal Cloud lets no client list search attributes. */
export async function hasSearchAttributes(client: Client): Promise<boolean> {
  const query = NAMES.map((name) => `${name} = "-"`).join(' AND ');
  try {
    await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () => client.workflow.count(query));
    return true;
  } catch (error) {
    const cause = error instanceof Error && isGrpcServiceError(error.cause) ? error.cause : error;
    if (isGrpcServiceError(cause) && cause.code.valueOf() === INVALID_ARGUMENT) return false;
    throw error;
  }
}

/** Registers the search attributes if they are missing. Gives the error when it may not, and otherwise null. */
export async function registerSearchAttributes(client: Client): Promise<unknown> {
  const { operatorService } = client.connection as typeof client.connection &
    Pick<Connection, 'operatorService'>;
  const searchAttributes = Object.fromEntries(NAMES.map((name) => [name, KEYWORD]));
  return client
    .withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      operatorService.addSearchAttributes({ namespace: client.options.namespace, searchAttributes }),
    )
    .then(
      () => null,
      (error: unknown) => error,
    );
}
