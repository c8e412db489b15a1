import type { Dice } from '../dice.js';
import { cards } from './cards.js';
import { checkout } from './checkout.js';
import { refunds } from './refunds.js';
import { reviews } from './reviews.js';
import type { Scenario } from './scenario.js';

export const SCENARIOS = [...checkout, ...refunds, ...cards, ...reviews];

/** Every scenario once, and then more by weight until they make this many payments. */
export function deal(payments: number, dice: Dice): Scenario[] {
  const totalWeight = SCENARIOS.reduce((sum, { weight }) => sum + weight, 0);
  const draw = () => {
    let left = dice.next() * totalWeight;
    return SCENARIOS.find(({ weight }) => (left -= weight) < 0) ?? SCENARIOS[0]!;
  };
  const unplayed = dice.shuffled(SCENARIOS);
  const deck: Scenario[] = [];
  for (let made = 0; made < payments; made += deck.at(-1)!.payments ?? 1) deck.push(unplayed.pop() ?? draw());
  return deck;
}
