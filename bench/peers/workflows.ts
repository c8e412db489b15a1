import { proxyActivities } from '@temporalio/workflow';

const { savePayment, checkBooking, askApp, confirmBooking, tellApp, createOrder, chargeCard } =
  proxyActivities({
    startToCloseTimeout: '1m',
  }) as any;

export async function payment(paid, hasApp) {
  await savePayment(paid);
  if (!(await (hasApp ? askApp : checkBooking)(paid))) return;
  await confirmBooking(paid);
  if (hasApp) await tellApp(paid);
}

export async function charge(request) {
  const order_id = await createOrder(request);
  if ((await chargeCard(order_id, request)) === 'captured')
    await confirmBooking({ order_id, amount: request.amount });
}

export function empty() {
  return Promise.resolve();
}
