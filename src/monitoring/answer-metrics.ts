import { Histogram, type Registry } from 'prom-client';
import type { AnswerKind, OperationKind } from '../contracts/states.js';

export type CountAnswer = (
  labels: { provider: string; step: OperationKind; answer: AnswerKind },
  seconds: number,
) => void;

export function answerMetrics(registry: Registry): CountAnswer {
  const answers = new Histogram({
    name: 'pakka_answer_duration_seconds',
    help: 'Attempts at the bank and the app, by their answer.',
    labelNames: ['provider', 'step', 'answer'],
    buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30],
    registers: [registry],
  });
  return (labels, seconds) => answers.observe(labels, seconds);
}
