/**
 * English function words. Those that are often content in a table are left out: "may", "us", "no", "am", "i", and
 * every single letter but "a".
 */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a an the this that these those each every either neither both all any some such another other
  more most less least much many few
  me my we our you your he him his she her hers it its they them their theirs
  itself himself herself themselves who whom whose which what when where why how there here
  be is are was were been being have has had having do does did doing
  will would shall should can cannot could might must
  about above across after against along among around as at before behind below between by during for from in into
  of off on onto out over per since than through throughout to toward towards under until up upon via with within without
  and or but nor if because while whereas although though whether so then also not only very too just
  isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't can't couldn't shouldn't n't`.split(
    /\s+/,
  ),
);
