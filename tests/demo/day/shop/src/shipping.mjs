const ZONES = { home: 490, europe: 990, world: 1990 };

/** What it costs to send an order, in cents. */
export function shipping(zone) {
  return ZONES[zone];
}
