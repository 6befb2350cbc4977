declare module 'wink-lemmatizer' {
  const lemmatize: Record<'noun' | 'verb' | 'adjective', (word: string) => string>;
  export default lemmatize;
}

declare module 'natural/lib/natural/stemmers/porter_stemmer.js' {
  const stemmer: { stem(word: string): string };
  export default stemmer;
}
