# Edit this file in `reportgen review`, or by hand and then build again.
#
#   To rename a topic  change its label.
#   To merge two       add to one of them    merge_into: the other's id or label
#   To hide one        add                   hide: true
#   To move responses  add to their new one  responses: [id, id]
#                      or, to leave them with no topic, list their ids after `other`.
#   To add one         write a new item:
#
#   - label: Dog parks
#     question: q1
#     keywords: [dog park, off lead]
#     examples: ["Somewhere to let the dog run."]
#
# Response ids are in tables/. New responses join these topics, or make new ones.
# Your edits overrule `corrected` and `pinned`, at the end, which say where each response stands.

format: 1
other: []

topics:
  - label: Bus services
    id: q-e6f411b2-t2f566b69
    question: q-e6f411b2
    under: Ways to travel
  - label: Safe cycle lanes
    id: q-e6f411b2-tdf07e54e
    question: q-e6f411b2
    under: Ways to travel
  - label: Potholes and street lights
    id: q-e6f411b2-tcd7d1658
    question: q-e6f411b2
  - label: Cheaper parking
    id: q-e6f411b2-tb237527a
    question: q-e6f411b2
  - label: Cleaner air
    id: q-3fc2e922-tbc60b8fb
    question: q-3fc2e922
  - label: Lose trade
    id: q-3fc2e922-tac6a4ca2
    question: q-3fc2e922
  - label: Undecided
    id: q-3fc2e922-t3bab3ae9
    question: q-3fc2e922
  - label: Cycle lanes and potholes
    id: workshop-tdf07e54e
    whole_workshop: true
  - label: Buses
    id: workshop-t2f566b69
    whole_workshop: true
  - label: Cleaner air
    id: workshop-tbc60b8fb
    whole_workshop: true
  - label: Lose trade
    id: workshop-tac6a4ca2
    whole_workshop: true
  - label: Cheaper parking
    id: workshop-tb237527a
    whole_workshop: true
  - label: Undecided
    id: workshop-t3bab3ae9
    whole_workshop: true
  - label: Lighting
    id: q-e6f411b2-t-lamps-7e87d330
    question: q-e6f411b2

key_points:
  - id: q-e6f411b2-k098b50ae
    question: q-e6f411b2
    text: More buses
    source: r9520fe78b65e
    description: Calls for more frequent buses
    topic: q-e6f411b2-t2f566b69
    remarks: >-
      r9520fe78b65e:0-10 r9405a1d404af:0-20 r0a440c38c593:0-27 raf5e7c9415c6:0-28 r385296888934:0-17
      r9f6b45907cde:0-18 r665676109a5c:0-24 rdb6f28a239cd:0-14
  - id: q-3fc2e922-k3d962d11
    question: q-3fc2e922
    text: the air would be cleaner
    source: r179d89b2363e-2
    topic: q-3fc2e922-tbc60b8fb
    remarks: >-
      r179d89b2363e-2:5-29 r179d89b2363e:5-29 r10392ce1c2c9-2:5-29 r10392ce1c2c9:5-29 r87a21153594e-2:5-16
      r87a21153594e:5-16 r6c776133e61c-2:5-16 r6c776133e61c:5-16
    side: agree
  - id: q-3fc2e922-k249fa3b8
    question: q-3fc2e922
    text: shops would lose trade
    source: rfa964e9baf59-2
    topic: q-3fc2e922-tac6a4ca2
    remarks: >-
      rfa964e9baf59-2:4-26 rfa964e9baf59:4-26 r0e2edbfa9d1b-2:4-26 r0e2edbfa9d1b:4-26 rf4620a7c61ea-2:4-29
      rf4620a7c61ea:4-29 rc553ddd90771-2:4-29 rc553ddd90771:4-29
    side: disagree
  - id: q-e6f411b2-ka4379761
    question: q-e6f411b2
    text: We need safe cycle lanes
    source: r587f05865d67
    topic: q-e6f411b2-tdf07e54e
    remarks: >-
      r587f05865d67:0-24 rb6da32f7308d:0-16 r5a7678a6d493:0-26 r89eaad3a9a84:0-25 r014ca9d40f00:0-35
      rda10d7637bb2:0-34
  - id: q-e6f411b2-ke29f71b0
    question: q-e6f411b2
    text: Cheaper parking
    source: ra8ab37f2a0db
    topic: q-e6f411b2-tb237527a
    remarks: ra8ab37f2a0db:0-15 r849d29fbf05e:0-35 r1f6677a7c853:0-25 r94667652f23b:0-25
  - id: q-e6f411b2-k7a830658
    question: q-e6f411b2
    text: Fix the potholes
    source: r1c32a598574c
    topic: q-e6f411b2-tcd7d1658
    remarks: r1c32a598574c:0-16 r3daa8bc98c06:0-27 r68cba91bcd4b:0-26 rf39855c94f0f:0-17
  - id: q-e6f411b2-k88bc9bb1
    question: q-e6f411b2
    text: Better street lights
    source: r1439a97e3ea3
    topic: q-e6f411b2-tcd7d1658
    remarks: r1439a97e3ea3:0-20 r919fb25379a0:0-30

summary: People want **buses** before anything else.

opening: [point/q-e6f411b2-k098b50ae]

findings:
  - id: point/q-e6f411b2-k098b50ae
    wording: Buses come first
    quotes: [r385296888934]
    comment: Both waves say so.
    recommendation: Add an evening bus.
    heading: What should come first?
  - id: point/q-e6f411b2-k7a830658
    hide: true

spot_check:
  sample: [r9520fe78b65e, rb6da32f7308d, rdb6f28a239cd, r6c776133e61c]
  right: [r9520fe78b65e, rb6da32f7308d, r6c776133e61c]
  wrong: [rdb6f28a239cd]
  earlier: 1
  drawn_from: 48
  judged:
  - question: q-e6f411b2
    topics: [q-e6f411b2-t2f566b69]
    responses: r9520fe78b65e
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k098b50ae]
    responses: r9520fe78b65e
  - question: q-e6f411b2
    topics: [q-e6f411b2-tdf07e54e]
    responses: rb6da32f7308d rdb6f28a239cd
  - question: q-e6f411b2
    key_points: [q-e6f411b2-ka4379761]
    responses: rb6da32f7308d
  - question: q-e6f411b2
    key_points: []
    responses: rdb6f28a239cd
  - question: q-3fc2e922
    topics: [q-3fc2e922-tbc60b8fb]
    responses: r6c776133e61c
  - question: q-3fc2e922
    key_points: [q-3fc2e922-k3d962d11]
    responses: r6c776133e61c
  - question: q-3fc2e922
    side: agree
    responses: r6c776133e61c

corrected:
  - question: q-e6f411b2
    topics: [q-e6f411b2-tdf07e54e]
    responses: rdb6f28a239cd
  - question: q-e6f411b2
    key_points: []
    responses: rdb6f28a239cd r1439a97e3ea3
  - question: q-3fc2e922
    side: disagree
    responses: r74578a4f8e46
  - question: q-e6f411b2
    topics: [q-e6f411b2-t-lamps-7e87d330]
    responses: r1439a97e3ea3

pinned:
  - question: q-3fc2e922
    topics: []
    responses: r78ec1312bc73 r0f165c14d40a r0f165c14d40a-2 r78ec1312bc73-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-t3bab3ae9]
    responses: r74578a4f8e46 r7b0c2f1ee873 r7b0c2f1ee873-2 r74578a4f8e46-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-tac6a4ca2]
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-tbc60b8fb]
    responses: >-
      r10392ce1c2c9 r6c776133e61c r179d89b2363e r87a21153594e r87a21153594e-2 r179d89b2363e-2
      r6c776133e61c-2 r10392ce1c2c9-2
  - question: q-e6f411b2
    topics: [q-e6f411b2-t2f566b69]
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd r9520fe78b65e r9405a1d404af r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - question: q-e6f411b2
    topics: [q-e6f411b2-tb237527a]
    responses: ra8ab37f2a0db r1f6677a7c853 r849d29fbf05e r94667652f23b
  - question: q-e6f411b2
    topics: [q-e6f411b2-tcd7d1658]
    responses: >-
      r1c32a598574c rf39855c94f0f r1439a97e3ea3 r919fb25379a0 r3daa8bc98c06 r68cba91bcd4b
  - question: q-e6f411b2
    topics: [q-e6f411b2-tdf07e54e]
    responses: >-
      rb6da32f7308d r587f05865d67 r89eaad3a9a84 r014ca9d40f00 rda10d7637bb2 r5a7678a6d493
  - topics: []
    responses: r78ec1312bc73 r0f165c14d40a r0f165c14d40a-2 r78ec1312bc73-2
  - topics: [workshop-t2f566b69]
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd r9520fe78b65e r9405a1d404af r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - topics: [workshop-t3bab3ae9]
    responses: r74578a4f8e46 r7b0c2f1ee873 r7b0c2f1ee873-2 r74578a4f8e46-2
  - topics: [workshop-tac6a4ca2]
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - topics: [workshop-tb237527a]
    responses: ra8ab37f2a0db r1f6677a7c853 r849d29fbf05e r94667652f23b
  - topics: [workshop-tbc60b8fb]
    responses: >-
      r10392ce1c2c9 r6c776133e61c r179d89b2363e r87a21153594e r87a21153594e-2 r179d89b2363e-2
      r6c776133e61c-2 r10392ce1c2c9-2
  - topics: [workshop-tdf07e54e]
    responses: >-
      rb6da32f7308d r587f05865d67 r1c32a598574c rf39855c94f0f r89eaad3a9a84 r1439a97e3ea3 r919fb25379a0
      r014ca9d40f00 r3daa8bc98c06 r68cba91bcd4b rda10d7637bb2 r5a7678a6d493
  - question: q-3fc2e922
    key_points: []
    responses: >-
      r74578a4f8e46 r78ec1312bc73 r7b0c2f1ee873 r0f165c14d40a r0f165c14d40a-2 r7b0c2f1ee873-2
      r78ec1312bc73-2 r74578a4f8e46-2
  - question: q-3fc2e922
    key_points: [q-3fc2e922-k249fa3b8]
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - question: q-3fc2e922
    key_points: [q-3fc2e922-k3d962d11]
    responses: >-
      r10392ce1c2c9 r6c776133e61c r179d89b2363e r87a21153594e r87a21153594e-2 r179d89b2363e-2
      r6c776133e61c-2 r10392ce1c2c9-2
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k098b50ae]
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd r9520fe78b65e r9405a1d404af r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k7a830658]
    responses: r1c32a598574c rf39855c94f0f r3daa8bc98c06 r68cba91bcd4b
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k88bc9bb1]
    responses: r1439a97e3ea3 r919fb25379a0
  - question: q-e6f411b2
    key_points: [q-e6f411b2-ka4379761]
    responses: >-
      rb6da32f7308d r587f05865d67 r89eaad3a9a84 r014ca9d40f00 rda10d7637bb2 r5a7678a6d493
  - question: q-e6f411b2
    key_points: [q-e6f411b2-ke29f71b0]
    responses: ra8ab37f2a0db r1f6677a7c853 r849d29fbf05e r94667652f23b
  - question: q-3fc2e922
    side: agree
    responses: >-
      r10392ce1c2c9 r6c776133e61c r78ec1312bc73 r179d89b2363e r87a21153594e r0f165c14d40a r0f165c14d40a-2
      r87a21153594e-2 r179d89b2363e-2 r78ec1312bc73-2 r6c776133e61c-2 r10392ce1c2c9-2
  - question: q-3fc2e922
    side: disagree
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - question: q-3fc2e922
    side: unclear
    responses: r74578a4f8e46 r7b0c2f1ee873 r7b0c2f1ee873-2 r74578a4f8e46-2
  - question: q-3fc2e922
    tone: neutral
    responses: >-
      r10392ce1c2c9 r0e2edbfa9d1b rc553ddd90771 r74578a4f8e46 r78ec1312bc73 r179d89b2363e rfa964e9baf59
      rf4620a7c61ea r7b0c2f1ee873 r0f165c14d40a r0f165c14d40a-2 r7b0c2f1ee873-2 rf4620a7c61ea-2
      rfa964e9baf59-2 r179d89b2363e-2 r78ec1312bc73-2 r74578a4f8e46-2 rc553ddd90771-2 r0e2edbfa9d1b-2
      r10392ce1c2c9-2
  - question: q-3fc2e922
    tone: positive
    responses: r6c776133e61c r87a21153594e r87a21153594e-2 r6c776133e61c-2
  - question: q-e6f411b2
    tone: neutral
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd rb6da32f7308d r587f05865d67 ra8ab37f2a0db r1f6677a7c853
      r1c32a598574c rf39855c94f0f r9520fe78b65e r1439a97e3ea3 r919fb25379a0 r9405a1d404af r3daa8bc98c06
      r68cba91bcd4b r849d29fbf05e r94667652f23b rda10d7637bb2 r5a7678a6d493 r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - question: q-e6f411b2
    tone: positive
    responses: r89eaad3a9a84 r014ca9d40f00

unchecked: r3daa8bc98c06

pinned_with:
  labels:
    q-e6f411b2-t2f566b69: Buses
    q-e6f411b2-tdf07e54e: Safe cycle lanes
    q-e6f411b2-tcd7d1658: Potholes and street lights
    q-e6f411b2-tb237527a: Cheaper parking
    q-3fc2e922-tbc60b8fb: Cleaner air
    q-3fc2e922-tac6a4ca2: Lose trade
    q-3fc2e922-t3bab3ae9: Undecided
    workshop-tdf07e54e: Cycle lanes and potholes
    workshop-t2f566b69: Buses
    workshop-tbc60b8fb: Cleaner air
    workshop-tac6a4ca2: Lose trade
    workshop-tb237527a: Cheaper parking
    workshop-t3bab3ae9: Undecided
  first_labels:
    q-e6f411b2-t-lamps-7e87d330: Lamps
  seeds:
    q-e6f411b2-t2f566b69: 573e17f1
    q-e6f411b2-tdf07e54e: 573e17f1
    q-e6f411b2-tcd7d1658: 573e17f1
    q-e6f411b2-tb237527a: 573e17f1
    q-3fc2e922-tbc60b8fb: 573e17f1
    q-3fc2e922-tac6a4ca2: 573e17f1
    q-3fc2e922-t3bab3ae9: 573e17f1
    workshop-tdf07e54e: 573e17f1
    workshop-t2f566b69: 573e17f1
    workshop-tbc60b8fb: 573e17f1
    workshop-tac6a4ca2: 573e17f1
    workshop-tb237527a: 573e17f1
    workshop-t3bab3ae9: 573e17f1
    q-e6f411b2-t-lamps-7e87d330: 573e17f1
  sentiment: ec7bede0
  models:
    q-e6f411b2: a sample model

model_codings:
  q-e6f411b2:
    summary: ['{q-e6f411b2-k098b50ae} asked for more buses.']
    read: >-
      r014ca9d40f00 r0a440c38c593 r1439a97e3ea3 r1c32a598574c r1f6677a7c853 r385296888934 r3daa8bc98c06
      r587f05865d67 r5a7678a6d493 r665676109a5c r68cba91bcd4b r849d29fbf05e r89eaad3a9a84 r919fb25379a0
      r9405a1d404af r94667652f23b r9520fe78b65e r9f6b45907cde ra8ab37f2a0db raf5e7c9415c6 rb6da32f7308d
      rda10d7637bb2 rdb6f28a239cd rf39855c94f0f
    disputed: r1c32a598574c
    drafted: e2e315a1
