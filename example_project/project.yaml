# Only `title` is required. Everything else makes the report easier to read.
title: Kelderwick harbour plan workshop

# Your own introduction to the report, in Markdown.
summary: >-
  Thirty-six people spent a day on the draft harbour plan for Kelderwick, which
  would close Herring Quay to summer traffic, turn the fish dock into a marina
  and reopen the Ice House. **The town, the people and their responses are
  fictional and model-written**, to show what a report looks like.

# What the client wants to know. topics.yaml gathers findings under each.
client_questions:
  - Which proposals should go ahead?

# The groups to compare. Aliases are other spellings of a group's name that may
# turn up in an export or in the list of participants.
groups:
  - name: Residents
    aliases: [resident, local]
  - name: Traders
    aliases: [trader, business]
  - name: Harbour users
    aliases: [harbour user, boat owner]
  - name: Council officers
    aliases: [officer, council]

# The exports in responses/ have no group column, so this file gives each
# participant's group.
participants: participants.csv

# A written submission that is published by name. Its passages are matched to
# the questions. All other responses stay anonymous.
organisations: ["letters/*"]

# Other ways to compare people. This one is a column of participants.csv.
breakdowns: [Lives]

# Sessions and questions, in the order they were held. Each `id` matches a value
# in the exports' `question` column. A session's `summary` is optional Markdown.
sessions:
  - title: The harbour today
    summary: >-
      Before seeing the proposals, people described the harbour as they know it.
      Everyone could answer each question more than once.
    questions:
      - id: q1
        text: What do you value most about the harbour?
      - id: q2
        text: What makes the waterfront hard to reach or get around?
      - id: q3
        text: What worries you most about the next twenty years?

  - title: The proposals
    summary: |
      Officers presented the three proposals in the draft plan:

      - close **Herring Quay** to cars from May to September;
      - turn the **fish dock** into a marina of 120 berths;
      - find a new use for the empty **Ice House**.
    questions:
      # These two are statements, but people replied in their own words, so they
      # are open questions like the others.
      - id: q4
        text: "Herring Quay should close to cars in summer. Do you agree, and why?"
      - id: q5
        text: "The fish dock should become a marina. Do you agree, and why?"
      - id: q6
        text: What should the Ice House be used for?
      # A rating is answered on a scale, here from Strongly disagree to Strongly
      # agree. Its answers are counted, not read for topics.
      - id: q7
        text: Overall, the draft plan is right for Kelderwick.
        kind: rating

  - title: Making it happen
    questions:
      - id: q8
        text: What should the money be spent on first?
      - id: q9
        text: How should the council work with you from here?
      # A ranking. Its export has this text as a column's heading.
      - {id: q10, text: "Rank the three proposals, with the one to do first at the top.", kind: ranking}

# Acronyms that nobody spelled out. Those that somebody did, as in "Business
# Improvement District (BID)", are found in the responses.
glossary:
  HGV: heavy goods vehicle
  RNLI: Royal National Lifeboat Institution
  SSSI: Site of Special Scientific Interest
