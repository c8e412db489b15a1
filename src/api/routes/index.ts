import type { Route } from '../route.js';
import { bookingRoutes } from './bookings.js';
import { exportRoutes } from './export.js';
import { feedRoutes } from './feed.js';
import { healthRoutes } from './health.js';
import { lookupRoutes } from './lookups.js';
import { resourceRoutes } from './resources.js';
import { reviewRoutes } from './reviews.js';

export const ROUTES: Route[] = [
  ...bookingRoutes,
  ...lookupRoutes,
  ...resourceRoutes,
  ...feedRoutes,
  ...reviewRoutes,
  ...exportRoutes,
  ...healthRoutes,
];
