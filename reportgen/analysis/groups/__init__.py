"""How the values of each breakdown compare. The way in is `comparison.compare`.

A *breakdown* divides people, as by age, and its *values* are "Under 25" and so on. The groups are
the first breakdown. An *item* is something that a person did or did not say, such as a key point.

1. `panels` makes each question a table with a row for each person and a column for each item.
2. `description` counts. Closed questions are counted by `polls` and `rating_summary`.
3. `permutation_test` shuffles the values among people, and `max_t` turns that into p-values.
4. `stated_differences` chooses which to report.

`ballots` sums up the votes on responses, and `scorers` adds a breakdown for each rating.
"""
