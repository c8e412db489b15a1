import { proxyActivities } from '@temporalio/workflow';

const { savePayment, checkBooking, askApp, confirmBooking, tellApp } = proxyActivities({
  startToCloseTimeout: '1m',
}) as any;

export async function payment(paid, hasApp) {
  await savePayment(paid);
  if (!(await (hasApp ? askApp : checkBooking)(paid))) return;
  await confirmBooking(paid);
  if (hasApp) await tellApp(paid);
}

export function empty() {
  return Promise.resolve();
}
