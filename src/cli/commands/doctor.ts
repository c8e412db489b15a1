/** Checks everything at once, so that one part that hangs delays no other. It changes nothing. */
import { messageOf } from '../../contracts/text.js';
import type { PubSubOptions } from '../../workers/pubsub/client.js';
import { examine, failed, passed, warned, type Finding } from '../doctor/finding.js';
import { checkPostgres } from '../doctor/postgres.js';
import { checkProvider } from '../doctor/provider.js';
import { checkTemporal } from '../doctor/temporal.js';
import { readEnvironmentOrDev } from '../environment.js';
import { print, type JsonOption } from '../output.js';
import { parseSettings, ROLES, SETTINGS, type Environment, type Settings } from '../settings.js';
import { providersOf, pubSubOf } from '../wiring.js';

function checkSettings(environment: Environment): Finding[] {
  try {
    const { ALERT_URL } = parseSettings(environment, ROLES);
    const unheard = 'ALERT_URL is not set, so nobody is told of a case or a stall.';
    return [
      passed('Settings', 'Valid for every role.'),
      ...(ALERT_URL ? [] : [warned('Alerts', unheard, 'Set it to a Slack-compatible incoming webhook.')]),
    ];
  } catch (error) {
    return [
      failed('Settings', messageOf(error), 'Mend them in the environment or in .env, and run this again.'),
    ];
  }
}

async function* checkSubscriptions(options: PubSubOptions): AsyncGenerator<Finding> {
  const { checkPubSub } = await import('../../workers/pubsub/check.js');
  for (const { name, ok, detail, fix = 'Check the PUBSUB_* settings.' } of await checkPubSub(options))
    yield ok ? passed(name, detail) : failed(name, detail, fix);
}

async function examineOthers(settings: Settings, environment: Environment): Promise<Finding[]> {
  const pubSub = pubSubOf(settings);
  const providers = [...(await providersOf(settings)).values()];
  const hasTemporal = settings.TEMPORAL_ADDRESS !== undefined || 'TEMPORAL_PROFILE' in environment;
  const temporalFix =
    'Check that Temporal runs, and TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and its credentials.';
  const parts = [
    ...(hasTemporal ? [examine('Temporal', temporalFix, checkTemporal(settings, environment))] : []),
    ...providers.map((provider) =>
      examine(
        `Provider ${provider.name}`,
        'Check its settings.',
        checkProvider(provider, settings.DATABASE_URL),
      ),
    ),
    ...(pubSub
      ? [examine('Pub/Sub', 'Check the PUBSUB_* settings and the network.', checkSubscriptions(pubSub))]
      : []),
  ];
  return (await Promise.all(parts)).flat();
}

function report(findings: Finding[], failures: number): string {
  const width = Math.max(...findings.map(({ name }) => name.length));
  const lines = findings.map((finding) => {
    const head = `${finding.result.padEnd(7)}  ${finding.name.padEnd(width)}  `;
    const text = 'fix' in finding ? `${finding.detail}\nFix: ${finding.fix}` : finding.detail;
    return head + text.replaceAll('\n', `\n${' '.repeat(head.length)}`);
  });
  return `${lines.join('\n')}\n\n${failures === 0 ? 'No check failed' : `${failures} of ${findings.length} checks failed`}.`;
}

export async function doctor(options: JsonOption): Promise<void> {
  const environment = readEnvironmentOrDev();
  // What can be checked is, whatever else is wrong with the settings.
  const settings = SETTINGS.safeParse(environment).data ?? null;
  const url = SETTINGS.shape.DATABASE_URL.safeParse(environment.DATABASE_URL).data;
  const postgresFix =
    'Check that Postgres runs, that DATABASE_URL is right, and that `pakka serve` has run against it.';
  const parts = await Promise.all([
    url ? examine('Postgres', postgresFix, checkPostgres(url, settings, environment)) : [],
    settings ? examineOthers(settings, environment) : [],
  ]);
  const findings = [...checkSettings(environment), ...parts.flat()];
  const failures = findings.filter(({ result }) => result === 'failed').length;
  print(options, { ok: failures === 0, checks: findings }, () => report(findings, failures));
  if (failures > 0) process.exitCode = 1;
}
