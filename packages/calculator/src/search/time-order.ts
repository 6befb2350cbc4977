import type { Field, View } from '@adduce/tables';

const orders = new WeakMap<number[], number[]>();

/** A view's data records by their period, or as they stand if it is no series. */
export function inTimeOrder({ data, panel, time = panel?.time }: View): number[] {
  if (time && !orders.has(data)) orders.set(data, sortedBy(time, data));
  return orders.get(data) ?? data;
}

function sortedBy({ type, numbers, texts, periods }: Field, records: number[]): number[] {
  const placeOf = (record: number) =>
    type === 'text' ? Number(texts[record].match(/\d+/g)?.join('')) : numbers[record];
  const places = records.map(placeOf);
  // Months and weeks with no year may run across a year's end.
  const falls = places.filter((place, at) => place < places[at - 1]).length;
  const wraps =
    falls === 1 &&
    places.length > 2 &&
    places[places.length - 1] < places[0] &&
    !periods?.some((period) => period?.year);
  return wraps || (places.some(Number.isNaN) && type === 'text')
    ? records
    : records.toSorted((a, b) => placeOf(a) - placeOf(b));
}
