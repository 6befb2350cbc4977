/**
 * A sentence is a phrasing, used only when a fact fills all its slots. {m} and {m2} are subjects; {r1} is a row, {t1}
 * a period, and {at1} either with its preposition; {v} is the result, {+v} the result with its sign, {n} a count and
 * {x} a threshold. [up|down] is a direction.
 */
const SENTENCES = {
  lookUp: `{m} {was} {v} {at1}. {at1}, {m} stood at {v}. {r1} had {m} of {v}. {m} {at1} came to {v}.
    {r1} reports {v} in {m}. {t1} saw {m} of {v}. The table puts {m} {at1} at {v}.`,
  threshold: `{m} {was} [above|below] {x} {at1}. {at1}, {m} came in [over|under] {x}. {r1} has {m} of [more|less] than {x}.
    {m} {at1} [exceeded|fell short of] {x}. {t1} saw {m} [above|below] {x}.`,
  comparison: `{m} {was} [higher|lower] {at2} than {at1}. {r2} had [higher|lower] {m} than {r1}. {r2} [leads|trails] {r1} on {m}.
    {m} [rose|fell] from {t1} to {t2}. Between {t1} and {t2}, {m} [increased|decreased].
    Compared with {t1}, {m} {was} [up|down] {at2}. {m} [grew|declined] {yearly} {at2}.`,
  difference: `{m} {was} {v} [higher|lower] {at2} than {at1}. {r2} is [ahead of|behind] {r1} by {v} on {m}.
    The gap in {m} between {r1} and {r2} is {v}. {m} [rose|fell] by {v} from {t1} to {t2}.
    The change in {m} between {t1} and {t2} was {+v}. {at2}, {m} {was} [up|down] {v} compared with {t1}.
    {m} [increased|decreased] by {v} {yearly} {at2}. {r2} had {v} [more|less] in {m} than {r1}.`,
  change: `{m} [rose|fell] {v} from {t1} to {t2}. Between {t1} and {t2}, {m} [grew|shrank] by {v}.
    {m} {was} [up|down] {v} {at2} compared with {t1}. {m} changed by {+v} between {t1} and {t2}.
    {t2} saw {m} [climb|drop] {v} {yearly}. {yearly}, growth in {m} was {+v} {at2}.
    {m} {was} {v} [higher|lower] {at2} than {at1}. On {m}, {r2} is {v} [above|below] {r1}.`,
  points: `{m} [rose|fell] by {v} from {t1} to {t2}. {m} {was} {v} [higher|lower] {at2} than {at1}.
    {m} moved by {+v} between {t1} and {t2}. {at2}, {m} [gained|lost] {v} {yearly}.
    {r2} [leads|trails] {r1} by {v} on {m}. {r1} and {r2} are {v} apart on {m}.`,
  ratio: `{m} {at2} {was} {v} times the figure {at1}. {r2} has {v} times the {m} of {r1}.
    The ratio of {m} {at2} to that {at1} is {v}. {m} grew by a factor of {v} between {t1} and {t2}.
    {at2}, {m} reached {v} times the {t1} level.`,
  columns: `{at1}, {m} {was} [higher|lower] than {m2}. {m} [exceeded|fell short of] {m2} {at1}.
    {r1} has [higher|lower] {m} than {m2}. {m} came in [above|below] {m2} {at1}.`,
  columnGap: `{m} {was} {v} [above|below] {m2} {at1}. {at1}, {m} [exceeded|trailed] {m2} by {v}.
    The difference between {m} and {m2} {at1} is {v}. {at1}, {m} minus {m2} comes to {+v}.`,
  columnRatio: `{at1}, {m} {was} {v} times {m2}. The ratio of {m} to {m2} {at1} is {v}.
    {m} came to {v} times {m2} {at1}. {m} divided by {m2} gives {v} {at1}.`,
  share: `{r1} accounts for {v} of {m}. {r1} made up {v} of the total for {m}. {v} of {m} came from {r1}.
    The share of {r1} in {m} was {v}. {t1} contributed {v} of {m} over all {nouns}.`,
  sum: `{m} totalled {v} {over}. {over}, {m} came to {v} in total. The sum of {m} {over} is {v}.
    {m} {over} added up to {v}. Together, {list} had {m} of {v}. {m} {at1} and {at2} combined {was} {v}.`,
  average: `{m} averaged {v} {over}. {over}, the mean of {m} is {v}. On average, {m} {was} {v} {over}.
    The average for {m} {over} was {v}. {list} averaged {v} in {m}.`,
  countFilter: `{n} of the {nouns} had {group} as their {by}. The {by} is {group} for {n} of the {nouns}.
    The number of {nouns} with {by} {group} is {n}. {group} is listed as the {by} of {n} of the {size} {nouns}.`,
  countThreshold: `{n} of the {nouns} had {m} [above|below] {x}. {m} {was} [over|under] {x} {in} {n} of the {size} {nouns}.
    The number of {nouns} with {m} of [more|less] than {x} is {n}. {in} {n} of the {nouns}, {m} [exceeded|fell short of] {x}.`,
  countColumns: `{m} [exceeded|fell short of] {m2} {in} {n} of the {nouns}. {n} of the {size} {nouns} had [higher|lower] {m} than {m2}.
    {in} {n} of the {nouns}, {m} {was} [above|below] {m2}. The number of {nouns} with {m} [over|under] {m2} is {n}.`,
  extreme: `{r1} had the [highest|lowest] {m}. {m} {was} [highest|lowest] {at1}. {m} [peaked|bottomed out] in {t1}.
    The {noun} with the [largest|smallest] {m} is {r1}. No {noun} has [higher|lower] {m} than {r1}. {t1} saw the [highest|lowest] {m}.`,
  extremeValue: `The [highest|lowest] {m} of any {noun} was {v}. The [maximum|minimum] for {m} is {v}.
    Across the {nouns}, {m} reached a [high|low] of {v}. The [largest|smallest] value of {m} is {v}.`,
  rank: `{r1} has the {nth} [highest|lowest] {m}. {m} {was} {nth} [highest|lowest] {at1}. {t1} saw the {nth} [highest|lowest] {m}.
    By {m}, {r1} ranks {nth} from the [top|bottom]. The {nth} [largest|smallest] {m} was recorded {at1}.`,
  largestStep: `The largest [rise|fall] in {m} came {at1}. {t1} saw the biggest [increase|decrease] in {m}.
    {m} [rose|fell] most {at1}. The sharpest [gain|drop] in {m} on the period before was {at1}.`,
  largestMove: `{r1} had the largest [rise|fall] in {what} from {from} to {to}. Between {from} and {to}, {what} [grew|declined] most {at1}.
    The biggest [increase|decrease] in {what} in {to} compared with {from} was {at1}. No {noun} [gained|lost] more in {what} than {r1} between {from} and {to}.`,
  all: `Every {noun} had {m} [above|below] {x}. {m} {was} [over|under] {x} {in} all {size} {nouns}. All {nouns} have {m} of [more|less] than {x}.
    No {noun} had {m} [below|above] {x}. None of the {nouns} shows {m} [under|over] {x}. {m} never went [below|above] {x}.`,
  only: `Only {r1} had {m} [above|below] {x}. {r1} is the only {noun} with {m} [over|under] {x}.
    {m} {was} [above|below] {x} only {at1}. {t1} was the only period with {m} of [more|less] than {x}.`,
  steady: `{m} [rose|fell] in every period. {m} [increased|decreased] in each period from {t1} to {t2}.
    Between {t1} and {t2}, {m} went [up|down] every time. Each period saw [higher|lower] {m} than the one before.
    {m} [grew|declined] {yearly} throughout.`,
};

export type Kind = keyof typeof SENTENCES;

export const phrasingsOf = (kind: Kind): string[] => SENTENCES[kind].split(/(?<=\.)\s+/);
