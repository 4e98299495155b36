title: Travel in two waves (fictional and model-written)
groups: [Residents]
other_group: Others
group_by: Role
panel: true
breakdowns:
  - {name: District, columns: [Area], values: [{name: Uptown, aliases: [North]}], other: Elsewhere, smallest: 2, ordered: false}
  - {name: Age, bands: [45]}
columns:
  "Person": participant
  "What would help you travel?": open
  "The square should close to cars.": open
questions:
  - {id: q-e6f411b2, text: "What would help you travel?", kind: open}
  - {id: q-3fc2e922, text: "The square should close to cars."}
exports:
  - {file: spring.csv, wave: Spring, quotes: true, encoding: utf-8}
  - {file: autumn.csv, wave: Autumn}
appearance: {logo: logo.svg}
