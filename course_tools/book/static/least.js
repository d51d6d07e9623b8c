// The first item with the lowest cost, or undefined if no cost is a finite number.
export function least(items, cost) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) {
      best = item;
      lowest = value;
    }
  }
  return best;
}
