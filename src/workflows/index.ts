export { DeliverNotification } from './deliver-notification.js';
export { PaymentReview } from './payment-review.js';
export { PaymentToBooking } from './payment-to-booking.js';
export { AuditConsistency, ProcessEvents, RecoverPayments } from './jobs.js';
