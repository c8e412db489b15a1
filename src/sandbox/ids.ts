import { customAlphabet } from 'nanoid';
import type { Entry, ProviderName } from './records.js';

const PREFIXES = {
  razorpay: { order: 'order', payment: 'pay', refund: 'rfnd', transfer: 'trf', dispute: 'disp' },
  stripe: { order: 'pi', payment: 'ch', refund: 're', transfer: 'tr', dispute: 'du' },
};
const ORIGIN_PREFIXES = {
  payment_link: 'plink',
  invoice: 'inv',
  subscription: 'sub',
  qr_code: 'qr',
  virtual_account: 'va',
};

export const randomId = customAlphabet('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz', 14);
export const randomBankReference = customAlphabet('0123456789', 12);

export function newEntry(
  provider: ProviderName,
  kind: keyof typeof PREFIXES.razorpay,
  createdAt = Date.now(),
): Entry {
  return { id: `${PREFIXES[provider][kind]}_${randomId()}`, provider, createdAt };
}

export function newOriginId(type: keyof typeof ORIGIN_PREFIXES): string {
  return `${ORIGIN_PREFIXES[type]}_${randomId()}`;
}
