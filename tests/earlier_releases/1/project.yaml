title: Library consultation
summary: A **model-written** sample that uses every key of format 1.
groups: [{name: Readers, aliases: [reader]}, {name: Staff}]
group_by: Side
participants: roster.csv
sessions:
  - title: The building
    summary: Morning.
    questions:
      - {id: q1, text: "What would you change?", aliases: [Change], kind: open, statement: false, summary: Open.}
      - {id: q2, text: "The library is welcoming.", aliases: [Welcome], kind: rating, options: [Disagree, Agree]}
columns: {Coded as: code}
exports:
  - {file: form.csv, skip: false, columns: {Checked: ignore}, header_row: 1, dates: day-first, overlap: false}
  - {file: desk.txt, question: q1, session: The building, group: Staff, split: lines, sheets: []}
dates: day-first
overlap: false
exclude: {responses: [], where: {Checked: [spam]}}
glossary: {ILL: inter-library loan}
analysis:
  seed: 2
  stop_words: [really]
  acronyms_in_topics: true
  topics: {model: guided, count: auto, bursty: false, priors: symmetric, sweeps: 100}
  sentiment: {method: survey, words: {snug: 0.5}, neutral: [fine], window: 4}
  phrases: {method: default, filter: 2}
privacy: {minimum_group: 3, mask: [Thornapple]}
theme: formal
appearance: {colours: {accent: "#00594f"}, marking: DRAFT}
live: {quotes: false}
