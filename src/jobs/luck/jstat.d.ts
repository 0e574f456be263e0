declare module 'jstat' {
  const jStat: {
    binomial: { cdf(successes: number, trials: number, chance: number): number };
    chisquare: { cdf(x: number, degrees: number): number };
    normal: { cdf(x: number, mean: number, deviation: number): number };
  };
  export default jStat;
}
