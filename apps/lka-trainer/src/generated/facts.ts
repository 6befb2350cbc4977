import { shuffled } from '@adduce/nn/arrays';
import type { Cell } from '@adduce/tables';
import { type Measure, pick, type Random, spelling, tidy } from './amounts.js';
import type { Kind } from './phrasings.js';
import { isPercent, type Point, periodOf, type Series, spanOf, startOf, sum, wordsOf } from './series.js';

export type Slots = Record<string, string | undefined>;

/** Something true of a table, and the ways to make it false. */
export interface Fact {
  reads: { cell: Cell; value: number }[];
  slots: Slots;
  /** A number for {v} or {+v}, in the series' unit unless `measure` says otherwise. A gap has its sign only in {+v}. */
  result?: { value: number; measure?: Measure; isGap?: boolean };
  count?: number;
  up?: boolean;
  /** Whether the other direction is sure to be false. */
  flips?: boolean;
  /** Slots with another name, which make it false. */
  wrong?: Slots;
}

/** `drawn` is the series' points in random order, and `up` is a toss, for the kinds that can look either way. */
type Draw = { series: Series; all: Series[]; drawn: Point[]; up: boolean; random: Random };
type Finder = (draw: Draw) => Fact | false | undefined;

function named({ timed }: Series, ...points: Point[]): Slots {
  const entries = points.map(({ name, at }, index) => [
    [`${timed ? 't' : 'r'}${index + 1}`, name],
    [`at${index + 1}`, at],
  ]);
  return Object.fromEntries(entries.flat());
}

const yearOf = ({ name }: Point) => Number(/^(?:FY ?)?(\d{4}|\d\d)$/.exec(name)?.[1]);
const yearly = (run: Point[]) =>
  run.slice(1).every((point, at) => yearOf(point) === yearOf(run[at]) + 1) ? 'year on year' : undefined;
const ranked = (points: Point[], up: boolean) =>
  points.toSorted((a, b) => (up ? b.value - a.value : a.value - b.value));
const gapOf = (series: Series, value: number) => ({
  value,
  isGap: true,
  measure: isPercent(series) ? ('points' as const) : undefined,
});

/** A fact about two points, from `a` to `b`. Their order is the calendar's, where they have one. */
function ofPair(find: (a: number, b: number, series: Series) => Partial<Fact> | false): Finder {
  return ({ series, drawn }) => {
    const pair = series.timed ? series.points.filter((point) => drawn.indexOf(point) < 2) : drawn.slice(0, 2);
    const [a, b] = pair.map(({ value }) => value);
    const found = a !== b && find(a, b, series);
    const slots = { ...named(series, ...pair), yearly: series.timed ? yearly(pair) : undefined };
    return found && { reads: pair, slots, up: b > a, flips: true, ...found };
  };
}

/** Another series over the same points, near enough in unit and size to be compared. */
function peerOf({ series, all, random }: Draw): Series | undefined {
  const keyOf = ({ points, field }: Series) => [field.unit?.symbol, ...points.map(({ name }) => name)].join();
  const isNear = ({ points }: Series) => Math.abs(Math.log(sum(points) / sum(series.points))) < 2;
  return pick(
    all.filter((other) => other !== series && keyOf(other) === keyOf(series) && isNear(other)),
    random,
  );
}

function ofColumns(find: (own: number, other: number, series: Series) => Partial<Fact> | false): Finder {
  return (draw) => {
    const [peer, [own]] = [peerOf(draw), draw.drawn];
    const other = peer?.points.find(({ name }) => name === own.name);
    if (!peer || !other || own.value === other.value) return undefined;
    const found = find(own.value, other.value, draw.series);
    const slots = { ...named(draw.series, own), m2: peer.subject };
    return found && { reads: [own, other], slots, up: own.value > other.value, flips: true, ...found };
  };
}

/** A round number between two values, which no point equals. */
function limitOf({ series, random }: Draw, a: number, b: number): { limit: number; x: string } | undefined {
  const inside = a + (b - a) * (0.3 + 0.4 * random());
  const isClear = (limit: number) =>
    (limit - a) * (limit - b) < 0 && series.points.every(({ value }) => tidy(value) !== limit);
  const limit = [1, 2, 3].map((digits) => Number(inside.toPrecision(digits))).find(isClear);
  const isWhole = series.points.every(({ value }) => Number.isInteger(value));
  if (limit === undefined || (isWhole && !Number.isInteger(limit))) return undefined;
  const { scale, write } = spelling(limit, series.field, random);
  return { limit, x: write(limit / scale) };
}

function groupOf({ series: { groups, points }, drawn, random }: Draw) {
  const field = pick(groups, random);
  const group = field?.texts[drawn[0].record];
  const members = points.filter(({ record }) => field?.texts[record].toLowerCase() === group?.toLowerCase());
  // "Sales" would also be read in "Sales support".
  const holders = points.filter(({ record }) => field?.texts[record].toLowerCase().includes(group.toLowerCase()));
  return field && holders.length === members.length && members.length < points.length
    ? { field, group, by: wordsOf(field), members }
    : undefined;
}

function aggregate(isMean: boolean): Finder {
  return (draw) => {
    const { series, drawn, random } = draw;
    const few = series.points.filter((point) => drawn.indexOf(point) < (draw.up ? 2 : 3));
    const list = few
      .map(({ name }) => name)
      .join(', ')
      .replace(/, (?=[^,]*$)/, ' and ');
    const found = groupOf(draw);
    const scopes: Fact[] = [
      { reads: drawn, slots: { over: pick(['across all {nouns}', 'over the {size} {nouns}'], random) } },
      { reads: few, slots: { ...(few.length === 2 && named(series, ...few)), list, over: `across ${list}` } },
      ...(found ? [{ reads: found.members, slots: { over: `for {nouns} whose ${found.by} is ${found.group}` } }] : []),
    ];
    const { reads, slots } = pick(scopes, random);
    const value = sum(reads as Point[]) / (isMean ? reads.length : 1);
    return (isMean || series.additive) && reads.length > 1 && { reads, slots, result: { value } };
  };
}

/** The point in a place of the order (from 0), where no tie puts that in doubt. */
function placed({ series, up, random }: Draw, points: Point[], place: number): Fact | undefined {
  const order = ranked(points, up);
  const isTied = order.slice(1, place + 2).some(({ value }, at) => tidy(value) === tidy(order[at].value));
  if (isTied || order.length < place + 2) return undefined;
  const slots = { ...named(series, order[place]), nth: [undefined, 'second', 'third', 'fourth'][place] };
  const wrong = named(series, pick(order.toSpliced(place, 1), random));
  return { reads: series.points, slots, up, wrong, flips: order[place].value !== order.at(-1 - place)?.value };
}

/** The largest move, where it is so both as an amount and as a percentage. */
function largest(draw: Draw, before: Point[], after: Point[]): Fact | undefined {
  const moves = (by: (a: number, b: number) => number) =>
    after.map((point, at) => ({ ...point, value: by(before[at].value, point.value) }));
  const [amounts, rates] = [moves((a, b) => b - a), moves((a, b) => b / a)];
  const [fact, first] = [placed(draw, amounts, 0), ranked(amounts, draw.up)[0]];
  const agree = fact && fact.slots.at1 === placed(draw, rates, 0)?.slots.at1 && before.every(({ value }) => value > 0);
  return agree && (draw.up ? first.value > 0 : first.value < 0)
    ? { ...fact, reads: [...new Set([...before, ...after])] }
    : undefined;
}

const isSteady = ({ points }: Series, up: boolean) =>
  points.slice(1).every(({ value }, at) => (up ? value > points[at].value : value < points[at].value));

export const FINDERS: Record<Kind, Finder> = {
  lookUp: ({ series, drawn: [point] }) => ({
    reads: [point],
    slots: named(series, point),
    result: { value: point.value },
  }),
  threshold(draw) {
    const [{ series, up }, [point]] = [draw, draw.drawn];
    const found = limitOf(draw, point.value, point.value + Math.abs(point.value) * (up ? -0.4 : 0.4));
    return found && { reads: [point], slots: { ...named(series, point), x: found.x }, up, flips: true };
  },
  comparison: ofPair(() => ({})),
  difference: ofPair((a, b, series) => !isPercent(series) && { result: gapOf(series, b - a) }),
  change: ofPair(
    (a, b, series) =>
      !isPercent(series) &&
      a > 0 &&
      b > 0 &&
      b < 4 * a && { result: { value: 100 * (b / a - 1), measure: 'percent', isGap: true } },
  ),
  points: ofPair((a, b, series) => isPercent(series) && { result: gapOf(series, b - a) }),
  ratio: ofPair((a, b) => a > 0 && b >= 1.5 * a && { result: { value: b / a, measure: 'times' } }),
  columns: ofColumns(() => ({})),
  columnGap: ofColumns((own, other, series) => ({ result: gapOf(series, own - other) })),
  columnRatio: ofColumns(
    (own, other) => other > 0 && own >= 1.5 * other && { result: { value: own / other, measure: 'times' } },
  ),
  share({ series, drawn }) {
    const result = { value: (100 * drawn[0].value) / sum(drawn), measure: 'percent' as const };
    const reads = series.total ? [drawn[0], series.total] : drawn;
    return (
      series.additive && drawn.every(({ value }) => value >= 0) && { reads, slots: named(series, drawn[0]), result }
    );
  },
  sum: aggregate(false),
  average: aggregate(true),
  countFilter(draw) {
    const found = groupOf(draw);
    const reads = draw.drawn.map(({ record }) => ({ cell: found?.field.cellOf(record) as Cell, value: 0 }));
    return found && { reads, slots: { group: found.group, by: found.by }, count: found.members.length };
  },
  countThreshold(draw) {
    const { drawn, up } = draw;
    const found = limitOf(draw, drawn[0].value, drawn[1].value);
    return (
      found && {
        reads: drawn,
        slots: { x: found.x },
        up,
        count: drawn.filter(({ value }) => value > found.limit === up).length,
      }
    );
  },
  countColumns(draw) {
    const [peer, { series, up }] = [peerOf(draw), draw];
    if (!peer) return undefined;
    const count = series.points.filter(({ value }, at) => (value - peer.points[at].value) * (up ? 1 : -1) > 0).length;
    return { reads: [...series.points, ...peer.points], slots: { m2: peer.subject }, up, count };
  },
  extreme: (draw) => placed(draw, draw.drawn, 0),
  extremeValue(draw) {
    const fact = placed(draw, draw.drawn, 0);
    return (
      fact && { reads: fact.reads, slots: {}, up: draw.up, result: { value: ranked(draw.drawn, draw.up)[0].value } }
    );
  },
  rank: (draw) => placed(draw, draw.drawn, pick([1, 1, 2, 3], draw.random)),
  largestStep: (draw) =>
    draw.series.timed && largest(draw, draw.series.points.slice(0, -1), draw.series.points.slice(1)),
  largestMove(draw) {
    const [{ field, points, timed }, peer] = [draw.series, peerOf(draw)];
    if (timed || !peer || !periodOf(field) || wordsOf(field) !== wordsOf(peer.field)) return undefined;
    const isLater = field.period?.year && spanOf(field) === spanOf(peer.field) && startOf(peer.field) > startOf(field);
    const fact = isLater ? largest(draw, points, peer.points) : undefined;
    const slots = { what: wordsOf(field) || 'value', from: periodOf(field), to: periodOf(peer.field) };
    return fact && { ...fact, slots: { ...fact.slots, ...slots } };
  },
  all(draw) {
    const [{ value }] = ranked(draw.drawn, !draw.up);
    const found = limitOf(draw, value, value + Math.abs(value) * (draw.up ? -0.4 : 0.4));
    return found && { reads: draw.drawn, slots: { x: found.x }, up: draw.up, flips: true };
  },
  only(draw) {
    const [fact, [first, second]] = [placed(draw, draw.drawn, 0), ranked(draw.drawn, draw.up)];
    const found = limitOf(draw, first.value, second.value);
    return fact && found && { ...fact, slots: { ...fact.slots, x: found.x } };
  },
  steady(draw) {
    const [{ series, up }, { points }, peer] = [draw, draw.series, peerOf(draw)];
    const slots = { ...named(series, points[0], points[points.length - 1]), yearly: yearly(points) };
    const wrong = peer && !isSteady(peer, up) && isPlural(peer) === isPlural(series) ? { m: peer.subject } : undefined;
    return (
      series.timed && points.length > 2 && isSteady(series, up) && { reads: points, slots, up, flips: true, wrong }
    );
  },
};

export const isPlural = ({ subject }: Series) => /[^su]s$/.test(subject.split(/ (?:for|of|per) /)[0]);

export function drawOf(all: Series[], random: Random): Draw {
  const series = pick(all, random);
  return { series, all, drawn: shuffled(series.points, random() * 2 ** 24), up: random() < 0.5, random };
}
