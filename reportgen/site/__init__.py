"""PublicResults to pages, charts and the browser's data, in memory. Computes no statistic."""
