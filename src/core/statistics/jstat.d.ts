/** The few of jStat's distributions that we use. It has no types of its own. */
declare module 'jstat' {
  const jStat: {
    studentt: { inv(probability: number, df: number): number };
    tukey: { cdf(range: number, means: number, df: number): number };
    ibeta(x: number, a: number, b: number): number;
  };
  export default jStat;
}
