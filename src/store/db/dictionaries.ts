/**
 * The preset dictionaries for packing: the text that stored messages have in common. There is one for each sender,
 * since zlib takes longer the larger its dictionary is.
 *
 * NEVER CHANGE A BYTE OF ONE. Stored rows point into it, and would unpack as other text. When messages have drifted from
 * it, add another under a new packing number and keep this one.
 */

/** Stripe indents what it sends. */
const indented = (json: string): string => JSON.stringify(JSON.parse(json), null, 2);
const stripeEvent = (type: string, object: string): string =>
  indented(`{"id":"evt_3","object":"event","api_version":"2025-09-30.clover","created":17,"data":{"object":${object}},
    "livemode":true,"pending_webhooks":1,"request":{"id":"req_","idempotency_key":null},"type":"${type}"}`);

const STRIPE = [
  stripeEvent(
    'refund.updated',
    `{"id":"re_3","object":"refund","amount":0,"balance_transaction":"txn_3","charge":"ch_3","created":18,"currency":"eur",
    "destination_details":{"card":{"reference":"","reference_status":"pending","reference_type":"acquirer_reference_number",
    "type":"refund"},"type":"card"},"metadata":{"pakka_intent_id":"pakka_"},"payment_intent":"pi_3","reason":null,
    "receipt_number":null,"source_transfer_reversal":null,"status":"succeeded","transfer_reversal":null}`,
  ),
  stripeEvent(
    'payment_intent.succeeded',
    `{"id":"pi_3","object":"payment_intent","amount":0,"amount_capturable":0,"amount_details":{"tip":{}},"amount_received":0,
    "application":null,"application_fee_amount":null,"automatic_payment_methods":{"allow_redirects":"always","enabled":true},
    "canceled_at":null,"cancellation_reason":null,"capture_method":"automatic_async","client_secret":"pi_3_secret_",
    "confirmation_method":"automatic","created":18,"currency":"inr","customer":null,"description":null,
    "excluded_payment_method_types":null,"last_payment_error":null,"latest_charge":"ch_3","livemode":true,
    "metadata":{"pakka_booking_id":"","pakka_hold":""},"next_action":null,"on_behalf_of":null,"payment_method":"pm_1",
    "payment_method_configuration_details":{"id":"pmc_1","parent":null},"payment_method_options":{"card":{"installments":null,
    "mandate_options":null,"network":null,"request_three_d_secure":"automatic"},"link":{"persistent_token":null}},
    "payment_method_types":["card","link"],"processing":null,"receipt_email":null,"review":null,"setup_future_usage":null,
    "shipping":null,"source":null,"statement_descriptor":null,"statement_descriptor_suffix":null,
    "status":"requires_payment_method","transfer_data":null,"transfer_group":null}`,
  ),
  stripeEvent(
    'charge.succeeded',
    `{"id":"ch_3","object":"charge","amount":0,"amount_captured":0,"amount_refunded":0,"application":null,"application_fee":null,
    "application_fee_amount":null,"balance_transaction":null,"billing_details":{"address":{"city":null,"country":null,
    "line1":null,"line2":null,"postal_code":null,"state":null},"email":null,"name":null,"phone":null,"tax_id":null},
    "calculated_statement_descriptor":"","captured":true,"created":18,"currency":"usd","customer":"cus_","description":null,
    "destination":null,"dispute":null,"disputed":false,"failure_balance_transaction":null,"failure_code":null,
    "failure_message":null,"fraud_details":{},"livemode":false,"metadata":{},"on_behalf_of":null,"order":null,
    "outcome":{"advice_code":null,"network_advice_code":null,"network_decline_code":null,"network_status":"approved_by_network",
    "reason":null,"risk_level":"normal","risk_score":0,"seller_message":"Payment complete.","type":"authorized"},"paid":true,
    "payment_intent":"pi_3","payment_method":"pm_1","payment_method_details":{"card":{"amount_authorized":0,
    "authorization_code":"","brand":"visa","checks":{"address_line1_check":null,"address_postal_code_check":null,
    "cvc_check":"pass"},"country":"US","exp_month":1,"exp_year":20,"extended_authorization":{"status":"disabled"},
    "fingerprint":"","funding":"credit","incremental_authorization":{"status":"unavailable"},"installments":null,"last4":"",
    "mandate":null,"multicapture":{"status":"unavailable"},"network":"mastercard","network_token":{"used":false},
    "network_transaction_id":"","overcapture":{"maximum_amount_capturable":0,"status":"unavailable"},
    "regulated_status":"unregulated","three_d_secure":null,"wallet":null},"type":"card"},"radar_options":{},
    "receipt_email":null,"receipt_number":null,"receipt_url":"https://pay.stripe.com/receipts/payment/","refunded":false,
    "review":null,"shipping":null,"source":null,"source_transfer":null,"statement_descriptor":null,
    "statement_descriptor_suffix":null,"status":"succeeded","transfer_data":null,"transfer_group":null}`,
  ),
  // The same words unindented, as the sandbox sends them.
  '{"id":"evt_","object":"event","created":18,"data":{"object":{"id":"pi_","object":"payment_intent","amount":',
  ',"amount_capturable":0,"amount_received":0,"client_secret":"pi_","currency":"inr","customer":null,"description":null,',
  '"last_payment_error":null,"latest_charge":null,"livemode":false,"metadata":{"pakka_hold":"',
  '"},"status":"succeeded"}},"livemode":false,"type":"payment_intent.created"}',
  '{"id":"ch_","object":"charge","amount":,"amount_captured":,"amount_refunded":0,"balance_transaction":"txn_',
  '","billing_details":{"email":"","name":null,"phone":null},"captured":true,"created":18,"disputed":false,"failure_code":null,',
  '"outcome":{"type":"authorized","reason":null},"paid":true,"payment_intent":"pi_","payment_method":null,',
  '"payment_method_details":{"type":"card","card":{"network_transaction_id":""}},"refunded":false,"status":"succeeded"',
  ',"object":"refund","destination_details":{"type":"card","card":{"reference":"',
];

/** Charge requests, answers, snapshots and notifications. */
const PAKKA = [
  '{"id":"","amount":,"currency":"INR","provider":"stripe","resourceId":"","seats":1,"holdSeconds":,"metadata":{"',
  '"card":{"customerId":"cust_","token":"token_","email":"","contact":"+91',
  '{"caseId":"","caseReason":"","action":"","note":"","by":"',
  '{"refundAmount":null}{"paymentId":"pay_","answer":"charged","answer":"unreachable","code":"',
  '{"operationId":"pakka_","attempt":1,"send":1,"amount":00,"paymentId":"pay_',
  '{"orderRef":"order_","order":{"amount":00,"currency":"INR","paid":true,"notes":null},"payments":[{"id":"pay_',
  '","status":"captured","amount":00,"currency":"INR","refundedHint":0,"fee":,"tax":,"feeCurrency":"INR","bankReference":"',
  '","failure":null,"notes":null,"createdAt":17000}],"refunds":[],"disputes":[],"attempts":1}',
  '","attempt":1,"answer":"accepted","snapshot":{"orderRef":"order_","order":null,"payments":[],"refunds":[{"id":"rfnd_',
  '","paymentId":"pay_","status":"processed","amount":00,"currency":"INR","operationId":"pakka_","bankReference":"',
  '","createdAt":18000}],"disputes":[]}}","attempt":1,"answer":"confirmed"}',
  '","status":"expired","reason":null,"amount":","status":"unpaid","amountCaptured":0,"amountRefunded":0,"currency":"USD"}}}',
  '","status":"cancelled","reason":"requested","amount":","status":"refunded","amountCaptured":00,"amountRefunded":',
  '00,"currency":"INR"}},"refund":{"id":"rfnd_","paymentId":"pay_","amount":00,"currency":"INR"}}',
  '","review":null,"payment":{"provider":"stripe","orderId":"pi_',
  '{"booking":{"id":"","status":"confirmed","reason":null,"amount":00,"currency":"INR","resourceId":null,"seats":1,',
  '"createdAt":"2027-Z","expiresAt":null,"workflowId":"payment-","review":null,"payment":{"provider":"razorpay",',
  '"orderId":"order_","status":"captured","amountCaptured":00,"amountRefunded":0,"currency":"INR"}}}',
];

/** The commonest text is last, since a near match costs fewer bits. */
const RAZORPAY = [
  '","event":"payment.dispute.created","contains":["payment","dispute"],"payload":{"payment":{"entity":{"id":"pay_',
  '}},"dispute":{"entity":{"id":"disp_","entity":"dispute","payment_id":"pay_","amount_deducted":0,"reason_code":"',
  '","respond_by":18,"status":"open","evidence":{"amount":,"phase":"chargeback","created_at":18',
  '","event":"payment.failed","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_","status":"failed","order_id":"order_',
  '"},"fee":null,"tax":null,"error_code":"BAD_REQUEST_ERROR","error_description":"Your payment could not be completed',
  '","error_source":"customer","error_step":"payment_authentication","error_reason":"payment_failed","acquirer_data":{"rrn":null},',
  '"GATEWAY_ERROR","error_source":"bank","error_step":"payment_authorization","customer_id":"cust_","token_id":"token_',
  '"method":"netbanking","amount_refunded":0,"method":"wallet","acquirer_data":{"bank_transaction_id":"',

  '","event":"refund.created","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_',
  '","event":"refund.processed","contains":["refund","payment"],"payload":{"refund":{"entity":{"id":"rfnd_',
  '","entity":"refund","amount":00,"currency":"INR","payment_id":"pay_","notes":{"pakka_intent_id":"pakka_',
  '"},"receipt":null,"acquirer_data":{"arn":null},"created_at":18,"batch_id":null,"status":"processed",',
  '"speed_processed":"normal","speed_requested":"normal"}},"payment":{"entity":{"id":"pay_',
  ',"status":"refunded","order_id":"order_,"amount_transferred":0,"refund_status":"full","captured":true,"description":"',
  ',"refund_status":"partial","captured":true,"description":null,"card_id":null,"bank":"',

  '","invoice_id":null,"international":false,"method":"card","amount_refunded":0,"refund_status":null,"captured":true,"description":"',
  '","card_id":"card_","card":{"id":"card_","entity":"card","name":"","last4":"","network":"MasterCard","type":"credit","issuer":"',
  '","network":"RuPay","type":"debit","issuer":"SBIN","network":"Visa","type":"debit","issuer":"ICIC","issuer":"HDFC',
  '","international":false,"emi":false,"sub_type":"consumer","token_iin":null},"bank":null,"wallet":null,"vpa":null,"email":"',
  '@okhdfcbank","email":"@okicici","email":"@oksbi","email":"@okaxis","email":"@ybl","email":"@paytm","email":"',
  ',"error_code":null,"error_description":null,"error_source":null,"error_step":null,"error_reason":null,"acquirer_data":{"auth_code":"',

  '","event":"order.paid","contains":["payment","order"],"payload":{"payment":{"entity":{"id":"pay_',
  '"}}},"order":{"entity":{"id":"order_","entity":"order","amount":00,"amount_paid":00,"amount_due":0,"currency":"INR",',
  '"receipt":"pakka_","offer_id":null,"status":"paid","attempts":1,"notes":{"pakka_hold":" checkout 600 1","pakka_booking_id":"',
  '","event":"payment.authorized","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_',
  '00,"currency":"INR","status":"authorized","order_id":"order_',
  '","invoice_id":null,"international":false,"method":"upi","amount_refunded":0,"refund_status":null,"captured":false,"description":"',
  '","notes":[],"fee":null,"tax":null,"error_code":null,"error_description":null,"error_source":null,"error_step":null,',
  '"error_reason":null,"acquirer_data":{"rrn":"","upi_transaction_id":"',
  '","event":"payment.captured","contains":["payment"],"payload":{"payment":{"entity":{"id":"pay_","entity":"payment","amount":',
  '00,"currency":"INR","base_amount":00,"status":"captured","order_id":"order_","invoice_id":null,"international":false,',
  '"method":"upi","amount_refunded":0,"amount_transferred":0,"refund_status":null,"captured":true,"description":null,',
  '"card_id":null,"bank":null,"wallet":null,"vpa":"@gmail.com","contact":"+919","notes":{""},"fee":,"tax":"},"created_at":17',
  ',"reward":null,"upi":{"payer_account_type":"bank_account","vpa":"","flow":"intent"}}}},"created_at":18',
  '{"entity":"event","account_id":"acc_',
];

/** By packing number. */
export const DICTIONARIES: ReadonlyMap<number, Buffer> = new Map([
  [1, Buffer.from(PAKKA.join(''))],
  [2, Buffer.from(RAZORPAY.join(''))],
  [3, Buffer.from(STRIPE.join(''))],
]);

/** The packing for each provider's webhooks, and for everything else. */
export const WEBHOOK_PACKINGS: Partial<Record<string, number>> = { razorpay: 2, stripe: 3 };
export const OWN_PACKING = 1;
