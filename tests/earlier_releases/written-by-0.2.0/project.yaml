# Only the title is required. To use a setting, remove the "# " before it.
# `reportgen check` shows how each file and column is understood.
title: "S2"
# summary: A few lines of Markdown that open the report.

# To compare groups, choose one column that divides the participants.
# group_by: The column's heading

# To compare by more columns or closed questions as well:
# breakdowns: [Age]

# To fix the groups' names and order, or to join other spellings:
# groups:
#   - {name: Residents, aliases: [resident, local]}
#   - {name: Traders}

# If the exports name people but not their groups, a file with both columns:
# participants: participants.csv

# How the columns were read, kept here so that more rows cannot change it. Each use is one of:
#   open, choice, multi, rating   a question, which is published
#   text, question, session, group, time, code   responses, and what places them
#   upvotes, downvotes   how people voted on them
#   participant, id, identity, respondent, ignore   never shown
# A "?" after a use marks a doubt. Remove it once you have checked.
columns:
  "Timestamp": time
  "What makes the waterfront hard to reach?": open
  "Herring Quay should close to cars in summer. Do you agree, and why?": open

# To reword a question, change its text and keep its id.
questions:
  - {id: q-06ac604a, text: "What makes the waterfront hard to reach?"}
  - {id: q-4e6f72ff, text: "Herring Quay should close to cars in summer. Do you agree, and why?"}

exclude:
  responses: [r8ef6abe49649]

# To leave responses out, by their id in tables/ or by a column's value:
# exclude:
#   responses: []
#   where: {Moderated: [rejected]}

# privacy:
#   minimum_group: 5
#   mask: [more names to hide]

# theme: default
