title: Travel (fictional and model-written)
date: May 2026
breakdowns: [Area]
privacy: {keep: [Ada Lovelace]}
live: {approve: true}
columns:
  "Area": respondent?  # it may describe the respondent
  "What would help you travel?": open
  "The square should close to cars.": open
questions:
  - {id: q-e6f411b2, text: "What would help you travel?"}
  - {id: q-3fc2e922, text: "The square should close to cars."}
