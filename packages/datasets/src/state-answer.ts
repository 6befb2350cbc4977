type Rule = [question: RegExp, state: (parts: string[], amount: string) => string];

const IRREGULAR: Record<string, string> = { grow: 'grew', rise: 'rose', fall: 'fell', drop: 'dropped' };
const TRAILING_SCALE = /,? \(?in (?:terms of \$M|(thousand|million|billion|percent)(?:s|age)?)\)?$/i;

/** The first that fits is used. */
const RULES: Rule[] = [
  [
    /^(?:what|how much) (is|was|are|were) (.+)$/i,
    // An aside that opens with a comma must close with one.
    ([verb, subject], amount) =>
      `${subject}${/, (?:based on|excluding|including) [^,]*$/.test(subject) ? ',' : ''} ${verb} ${amount}`,
  ],
  [
    /^what (percentage|proportion) of (.+?) (does|do|did) (.+?) (form|make up|represent|constitute|account for)(?: a part of)?(.*)$/i,
    ([share, whole, auxiliary, part, , rest], amount) =>
      `the ${share} of ${whole} made up by ${part}${rest} ${auxiliary === 'did' ? 'was' : 'is'} ${amount}`,
  ],
  [
    /^what (percentage|proportion) of (.+?) (is|was|are|were) (.+)$/i,
    ([share, whole, verb, rest], amount) =>
      `the ${share} of ${whole} that ${verb} ${rest} ${verb.startsWith('w') ? 'was' : 'is'} ${amount}`,
  ],
  [
    /^(?:by )?(?:how much|how many percent|what percentage) (?:did|does|do) (.+) (change|increase|decrease|decline|improve|grow|rise|fall|drop)(?: by)?((?: .+?)??)(?: by)?$/i,
    ([subject, verb, rest], amount) => `${subject} ${IRREGULAR[verb] ?? `${verb}d`} by ${amount}${rest}`,
  ],
  [
    /^how (?:much|many) ((?:more|less|fewer) (?!.*\b(?:did|does|do|is|was|are|were)\b).+)$/i,
    ([rest], amount) => `${amount} ${rest}`,
  ],
];

/** States a question and its numeric answer as one sentence. `scale` is `percent`, a word such as `million`, or empty. */
export function stateAnswer(question: string, answer: number, scale: string): string {
  const tidy = question
    .replace(/[\s?]+/g, ' ')
    .replace(/[ .]+$/, '')
    .trim();
  const unit = scale || TRAILING_SCALE.exec(tidy)?.[1]?.toLowerCase();
  const number = answer.toLocaleString('en-US', { maximumFractionDigits: 6 });
  const amount = unit === 'percent' ? `${number}%` : unit ? `${number} ${unit}` : number;

  // "Increase / (decrease)" is an accountant's name for a signed change.
  const asked = (unit ? tidy.replace(TRAILING_SCALE, '') : tidy).replace(/increase ?\/ ?\(decrease\)/gi, 'change');
  const lead = /^(?!what|how|by how).+?, (?=(?:what|how|by how) )/i.exec(asked)?.[0] ?? '';
  for (const [pattern, state] of RULES) {
    const parts = pattern.exec(asked.slice(lead.length))?.slice(1);
    if (parts) return `${lead}${state(parts, amount)}.`.replace(/^./, (letter) => letter.toUpperCase());
  }
  return `The answer to "${asked}?" is ${amount}.`;
}
