import { unknownOrder } from '../../src/domain/recovery.js';

export const blankOrder = (ref = 'order_1') => unknownOrder('bank', ref);
