import fc from 'fast-check';

fc.configureGlobal({ seed: 20220815, numRuns: 60 });
