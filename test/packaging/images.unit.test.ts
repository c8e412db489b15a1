import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// Google deletes each version a year after publishing it: see the README of GoogleCloudPlatform/cloud-sdk-docker.
test('the Pub/Sub emulator’s image is named by the tag that Google keeps, with no version or digest', () => {
  const compose = readFileSync(new URL('../../docker-compose.yml', import.meta.url), 'utf8');
  expect(compose.match(/(google-cloud-cli|cloud-sdk)[:@]\S+/g)).toEqual(['google-cloud-cli:emulators']);
});
