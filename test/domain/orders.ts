import { unknownOrder } from '../../src/recovery/news.js';

export const blankOrder = (ref = 'order_1') => unknownOrder('bank', ref);
