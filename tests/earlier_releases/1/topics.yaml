format: 1
other: [r88e8bbf5e1ae]

topics:

  # ==== What would you change?

  - label: Heating
    id: q1-t1
    under: The building
    responses: [r61ccac21ee01]
    question: q1
    # 6 responses: cold, heating
    # r33288729bd69: The radiators never get warm
    # r5a6285effc7f: Cold draughts by the windows

  - label: Book stock
    id: q1-t2
    question: q1
    # 6 responses: books, new books
    # r492c034b8700: More books in large print
    # r34681c02d505: New books take months to arrive

  - label: Opening hours
    id: q1-t3
    question: q1
    # 6 responses: open, hours
    # r50c3020399ae: Earlier opening hours for students
    # rf18394bf3daa: Longer opening hours in the evening

  - {label: Bicycles, question: q1, keywords: [bike], examples: ["Cycle parking"]}
  - {label: Cycling, question: q1, merge_into: Bicycles}
  - {label: Unused, whole_workshop: true, hide: true}

# Where each response stood when the topics were pinned. Your edits above overrule this.
pinned:
  - topics: []
    question: q1
    responses: >-
      r39982f1bff40 r3e0ce6ce0fe7
  - topics: [q1-t1]
    question: q1
    responses: >-
      rd3e0c4aca79f re53f0aec032f r46efac2b1701 r8cba3cc8c0f3 r5a6285effc7f r33288729bd69
  - topics: [q1-t2]
    question: q1
    responses: >-
      rd874448ffb07 r79f4c105e12a r60d40332ae3d r492c034b8700 r34681c02d505 r95406205cdf9
  - topics: [q1-t3]
    question: q1
    responses: >-
      rf18394bf3daa re44c09a25080 r88e8bbf5e1ae r03ef02ddf8ad r61ccac21ee01 r50c3020399ae
