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
    id: q-e6f411b2-t3fc1c5f7
    question: q-e6f411b2
    under: Ways to travel
  - label: Cycle lanes
    id: q-e6f411b2-t5e6e5dd5
    question: q-e6f411b2
    under: Ways to travel
  - label: Cheaper parking and street lights
    id: q-e6f411b2-t5d5112f4
    question: q-e6f411b2
  - label: Potholes
    id: q-e6f411b2-t8705098d
    question: q-e6f411b2
  - label: Undecided
    id: q-3fc2e922-tb95ab84a
    question: q-3fc2e922
  - label: Cleaner air
    id: q-3fc2e922-t06f29a1b
    question: q-3fc2e922
  - label: Shops
    id: q-3fc2e922-te2bb4887
    question: q-3fc2e922
  - label: Cycle lanes and potholes
    id: workshop-tff97f367
    whole_workshop: true
  - label: Buses
    id: workshop-t3fc1c5f7
    whole_workshop: true
  - label: Undecided
    id: workshop-tb95ab84a
    whole_workshop: true
  - label: Cleaner air
    id: workshop-t06f29a1b
    whole_workshop: true
  - label: Shops
    id: workshop-te2bb4887
    whole_workshop: true
  - label: Cheaper parking and street lights
    id: workshop-t5d5112f4
    whole_workshop: true
  - label: Lighting
    id: q-e6f411b2-t-lamps-7e87d330
    question: q-e6f411b2

key_points:
  - id: q-e6f411b2-k9403104c
    question: q-e6f411b2
    text: More buses this year
    source: r9405a1d404af
  - id: q-3fc2e922-kb0e24bf8
    question: q-3fc2e922
    text: the shops will lose trade
    source: rf4620a7c61ea-2
    side: disagree
  - id: q-3fc2e922-k3d962d11
    question: q-3fc2e922
    text: the air would be cleaner
    source: r179d89b2363e-2
    side: agree
    opposes: q-3fc2e922-kb0e24bf8
  - id: q-e6f411b2-k66345aa7
    question: q-e6f411b2
    text: We need safe cycle lanes this year
    source: rda10d7637bb2
  - id: q-e6f411b2-k7a830658
    question: q-e6f411b2
    text: Fix the potholes
    source: r1c32a598574c
  - id: q-e6f411b2-kc1b8facb
    question: q-e6f411b2
    text: Cheaper parking this year
    source: r94667652f23b
    hide: true
  - id: q-e6f411b2-k88bc9bb1
    question: q-e6f411b2
    text: Better street lights
    source: r1439a97e3ea3
    merge_into: q-e6f411b2-k7a830658

opening: [point/q-e6f411b2-k9403104c]

findings:
  - id: point/q-e6f411b2-k9403104c
    wording: Buses come first
    quotes: [r385296888934]
    comment: Both waves say so.
    recommendation: Add an evening bus.
  - id: point/q-e6f411b2-k7a830658
    hide: true

spot_check:
  sample: [r9520fe78b65e, rb6da32f7308d, rdb6f28a239cd, r6c776133e61c]
  right: [r9520fe78b65e, rb6da32f7308d, r6c776133e61c]
  corrected: [rdb6f28a239cd]
  earlier: 1

corrected:
  - question: q-e6f411b2
    topics: [q-e6f411b2-t5e6e5dd5]
    responses: rdb6f28a239cd
  - question: q-3fc2e922
    side: disagree
    responses: r74578a4f8e46
  - question: q-e6f411b2
    topics: [q-e6f411b2-t-lamps-7e87d330]
    responses: r1439a97e3ea3

pinned:
  - question: q-3fc2e922
    topics: [q-3fc2e922-t06f29a1b]
    responses: >-
      r10392ce1c2c9 r6c776133e61c r179d89b2363e r87a21153594e r87a21153594e-2 r179d89b2363e-2
      r6c776133e61c-2 r10392ce1c2c9-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-tb95ab84a]
    responses: >-
      r74578a4f8e46 r78ec1312bc73 r7b0c2f1ee873 r0f165c14d40a r0f165c14d40a-2 r7b0c2f1ee873-2
      r78ec1312bc73-2 r74578a4f8e46-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-te2bb4887]
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - question: q-e6f411b2
    topics: [q-e6f411b2-t3fc1c5f7]
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd r9520fe78b65e r9405a1d404af r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - question: q-e6f411b2
    topics: [q-e6f411b2-t5d5112f4]
    responses: >-
      ra8ab37f2a0db r1f6677a7c853 r1439a97e3ea3 r919fb25379a0 r849d29fbf05e r94667652f23b
  - question: q-e6f411b2
    topics: [q-e6f411b2-t5e6e5dd5]
    responses: >-
      rb6da32f7308d r587f05865d67 r89eaad3a9a84 r014ca9d40f00 rda10d7637bb2 r5a7678a6d493
  - question: q-e6f411b2
    topics: [q-e6f411b2-t8705098d]
    responses: r1c32a598574c rf39855c94f0f r3daa8bc98c06 r68cba91bcd4b
  - topics: [workshop-t06f29a1b]
    responses: >-
      r10392ce1c2c9 r6c776133e61c r179d89b2363e r87a21153594e r87a21153594e-2 r179d89b2363e-2
      r6c776133e61c-2 r10392ce1c2c9-2
  - topics: [workshop-t3fc1c5f7]
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd r9520fe78b65e r9405a1d404af r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - topics: [workshop-t5d5112f4]
    responses: >-
      ra8ab37f2a0db r1f6677a7c853 r1439a97e3ea3 r919fb25379a0 r849d29fbf05e r94667652f23b
  - topics: [workshop-tb95ab84a]
    responses: >-
      r74578a4f8e46 r78ec1312bc73 r7b0c2f1ee873 r0f165c14d40a r0f165c14d40a-2 r7b0c2f1ee873-2
      r78ec1312bc73-2 r74578a4f8e46-2
  - topics: [workshop-te2bb4887]
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - topics: [workshop-tff97f367]
    responses: >-
      rb6da32f7308d r587f05865d67 r1c32a598574c rf39855c94f0f r89eaad3a9a84 r014ca9d40f00 r3daa8bc98c06
      r68cba91bcd4b rda10d7637bb2 r5a7678a6d493
  - question: q-3fc2e922
    key_points: []
    responses: >-
      r74578a4f8e46 r78ec1312bc73 r7b0c2f1ee873 r0f165c14d40a r0f165c14d40a-2 r7b0c2f1ee873-2
      r78ec1312bc73-2 r74578a4f8e46-2
  - question: q-3fc2e922
    key_points: [q-3fc2e922-k3d962d11]
    responses: >-
      r10392ce1c2c9 r6c776133e61c r179d89b2363e r87a21153594e r87a21153594e-2 r179d89b2363e-2
      r6c776133e61c-2 r10392ce1c2c9-2
  - question: q-3fc2e922
    key_points: [q-3fc2e922-kb0e24bf8]
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 rfa964e9baf59 rf4620a7c61ea rf4620a7c61ea-2 rfa964e9baf59-2
      rc553ddd90771-2 r0e2edbfa9d1b-2
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k66345aa7]
    responses: >-
      rb6da32f7308d r587f05865d67 r89eaad3a9a84 r014ca9d40f00 rda10d7637bb2 r5a7678a6d493
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k7a830658]
    responses: r1c32a598574c rf39855c94f0f r3daa8bc98c06 r68cba91bcd4b
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k88bc9bb1]
    responses: r1439a97e3ea3 r919fb25379a0
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k9403104c]
    responses: >-
      r9f6b45907cde r385296888934 rdb6f28a239cd r9520fe78b65e r9405a1d404af r665676109a5c r0a440c38c593
      raf5e7c9415c6
  - question: q-e6f411b2
    key_points: [q-e6f411b2-kc1b8facb]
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
    tone: negative
    responses: >-
      r0e2edbfa9d1b rc553ddd90771 r74578a4f8e46 rfa964e9baf59 rf4620a7c61ea r7b0c2f1ee873 r7b0c2f1ee873-2
      rf4620a7c61ea-2 rfa964e9baf59-2 r74578a4f8e46-2 rc553ddd90771-2 r0e2edbfa9d1b-2
  - question: q-3fc2e922
    tone: neutral
    responses: >-
      r10392ce1c2c9 r6c776133e61c r78ec1312bc73 r179d89b2363e r87a21153594e r0f165c14d40a r0f165c14d40a-2
      r87a21153594e-2 r179d89b2363e-2 r78ec1312bc73-2 r6c776133e61c-2 r10392ce1c2c9-2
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

pinned_with:
  labels:
    q-e6f411b2-t3fc1c5f7: Buses
    q-e6f411b2-t5e6e5dd5: Cycle lanes
    q-e6f411b2-t5d5112f4: Cheaper parking and street lights
    q-e6f411b2-t8705098d: Potholes
    q-3fc2e922-tb95ab84a: Undecided
    q-3fc2e922-t06f29a1b: Cleaner air
    q-3fc2e922-te2bb4887: Shops
    workshop-tff97f367: Cycle lanes and potholes
    workshop-t3fc1c5f7: Buses
    workshop-tb95ab84a: Undecided
    workshop-t06f29a1b: Cleaner air
    workshop-te2bb4887: Shops
    workshop-t5d5112f4: Cheaper parking and street lights
  seeds:
    q-e6f411b2-t3fc1c5f7: 573e17f1
    q-e6f411b2-t5e6e5dd5: 573e17f1
    q-e6f411b2-t5d5112f4: 573e17f1
    q-e6f411b2-t8705098d: 573e17f1
    q-3fc2e922-tb95ab84a: 573e17f1
    q-3fc2e922-t06f29a1b: 573e17f1
    q-3fc2e922-te2bb4887: 573e17f1
    workshop-tff97f367: 573e17f1
    workshop-t3fc1c5f7: 573e17f1
    workshop-tb95ab84a: 573e17f1
    workshop-t06f29a1b: 573e17f1
    workshop-te2bb4887: 573e17f1
    workshop-t5d5112f4: 573e17f1
    q-e6f411b2-t-lamps-7e87d330: 573e17f1
  sentiment: ec7bede0
