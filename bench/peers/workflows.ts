import { proxyActivities } from '@temporalio/workflow';

const { savePayment, checkBooking, confirmBooking } = proxyActivities({ startToCloseTimeout: '1m' }) as any;

export async function payment(paid) {
  await savePayment(paid);
  if (await checkBooking(paid)) await confirmBooking(paid);
}

export function empty() {
  return Promise.resolve();
}
