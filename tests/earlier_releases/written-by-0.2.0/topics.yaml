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
  - label: "Renamed \U0001F68C one"
    id: q-06ac604a-t29e58a03
    question: q-06ac604a
    description: Described.
    under: Getting about
  - label: Parking
    id: q-06ac604a-t7d8a6be6
    question: q-06ac604a
    under: Getting about
  - label: Buses
    id: q-06ac604a-t3fc1c5f7
    question: q-06ac604a
  - label: Cobbles and steps
    id: q-06ac604a-tff9a62d8
    question: q-06ac604a
    merge_into: q-06ac604a-t3fc1c5f7
  - label: Deliveries, vehicles and loading
    id: q-4e6f72ff-t75e7faa5
    question: q-4e6f72ff
  - label: Shops and trade
    id: q-4e6f72ff-t9cf35bdb
    question: q-4e6f72ff
  - label: Slipway and traffic
    id: workshop-td64d6982
    whole_workshop: true
  - label: Buses
    id: workshop-t3fc1c5f7
    whole_workshop: true
  - label: Parking and visitors
    id: workshop-t88b14670
    whole_workshop: true
  - label: Trade and shops
    id: workshop-t5dac4268
    whole_workshop: true
  - label: Permits and loading
    id: workshop-tb3f1abff
    whole_workshop: true
  - label: Cobbles and steps
    id: workshop-tff9a62d8
    whole_workshop: true
  - label: Fumes
    id: workshop-tdcf9ed4d
    whole_workshop: true
  - label: Members
    id: workshop-t8a1deb63
    whole_workshop: true
  - label: Made by hand
    id: q-06ac604a-t-made-by-hand-842e886c
    question: q-06ac604a

key_points:
  - id: q-06ac604a-kd1a802b2
    question: q-06ac604a
    text: Parking
    source: rb87ecf19fcbf
    label: My wording
  - id: q-4e6f72ff-k47861147
    question: q-4e6f72ff
    text: The shops will lose customers
    source: r25347a1c47cc
    side: disagree
  - id: q-06ac604a-k25ee4bf8
    question: q-06ac604a
    text: no buses after 6 so i walk 2 miles home from my shift
    source: r90dddffbe6b2
  - id: q-06ac604a-k9c8b185f
    question: q-06ac604a
    text: Summer traffic
    source: r669cf660a2f7
    merge_into: q-06ac604a-k25ee4bf8

findings:
  - id: answer/q-4e6f72ff
    wording: WORDING
    comment: COMMENT
    recommendation: RECOMMENDATION

spot_check:
  sample: [r669cf660a2f7, r0b19683e7545, r62db2f412b9a, ra26027ff761d, rd8fd41a55e0c, r7445180d1c56,
    r065fbed27c2c, r628aa74c33d7, rfd4df1fe3b00, r7ff7e9c9aaf4]
  right: [ra26027ff761d, rd8fd41a55e0c, r7445180d1c56, r065fbed27c2c, r628aa74c33d7, rfd4df1fe3b00,
    r7ff7e9c9aaf4]
  wrong: [r669cf660a2f7, r0b19683e7545, r62db2f412b9a]

corrected:
  - question: q-06ac604a
    topics: [q-06ac604a-t-made-by-hand-842e886c]
    responses: r333660bc11e2 r2becc2c67fb8 r0b19683e7545
  - question: q-06ac604a
    key_points: [q-06ac604a-kd1a802b2]
    responses: r05a84fa55608
  - question: q-4e6f72ff
    side: disagree
    responses: ra5bbb02800ce
  - question: q-4e6f72ff
    side: unclear
    responses: ra26027ff761d
  - question: q-06ac604a
    tone: positive
    responses: rd8fd41a55e0c

pinned:
  - question: q-06ac604a
    topics: []
    responses: ra1ec6d8dc997 rfd4df1fe3b00 ra2dc5e82d889 r448a4d71f700 r62db2f412b9a
  - question: q-06ac604a
    topics: [q-06ac604a-t29e58a03]
    responses: >-
      r333660bc11e2 r2becc2c67fb8 rd8fd41a55e0c r669cf660a2f7 r6e3ec0d3c5ce r7ea839c36d70
  - question: q-06ac604a
    topics: [q-06ac604a-t3fc1c5f7]
    responses: r05a84fa55608 r8ef6abe49649 r1f7b7c426664 rbbffeedbb7de r90dddffbe6b2
  - question: q-06ac604a
    topics: [q-06ac604a-t7d8a6be6]
    responses: >-
      r0b19683e7545 r866963efa948 rb87ecf19fcbf r7ff7e9c9aaf4 r7c5ca6e1dae1 r5d8b6bfc8bf1
  - question: q-06ac604a
    topics: [q-06ac604a-tff9a62d8]
    responses: r5e2c0a5f52ac rbf9c80da64da r0a07e2ea2d51 rce2516292500
  - question: q-4e6f72ff
    topics: []
    responses: >-
      ra26027ff761d rd3b5d56499a1 ra5bbb02800ce r712fd1adbca3 r6ae2daaf23cd ra0cf44f71edc r88e7fc946f56
      rbefc9fb8b0fc r47725566d48b r0eee193dc0ad rb5135a94a6c0 r7b7229461a03 r9a9a9a278f64 rdfef851e23b4
      r15c0bcea5046 r79d50c2de12c r0ee81f97e30d
  - question: q-4e6f72ff
    topics: [q-4e6f72ff-t75e7faa5]
    responses: red7c3f4e7d97 re3072d2b90c2 rb790a20dd3c7 rd1b11a5bebb9 r628aa74c33d7
  - question: q-4e6f72ff
    topics: [q-4e6f72ff-t9cf35bdb]
    responses: ra3d69389e12f r25347a1c47cc r7445180d1c56 r065fbed27c2c
  - topics: []
    responses: >-
      ra26027ff761d rd3b5d56499a1 ra5bbb02800ce r712fd1adbca3 r5e2c0a5f52ac r6ae2daaf23cd re3072d2b90c2
      ra0cf44f71edc r88e7fc946f56 rbefc9fb8b0fc r7c5ca6e1dae1 r0eee193dc0ad rfd4df1fe3b00 rb5135a94a6c0
      r7b7229461a03 ra2dc5e82d889 r448a4d71f700 rdfef851e23b4 r62db2f412b9a r79d50c2de12c
  - topics: [workshop-t3fc1c5f7]
    responses: >-
      r05a84fa55608 r8ef6abe49649 r9a9a9a278f64 r1f7b7c426664 rbbffeedbb7de r90dddffbe6b2
  - topics: [workshop-t5dac4268]
    responses: ra3d69389e12f r25347a1c47cc r5d8b6bfc8bf1 r7445180d1c56 r065fbed27c2c
  - topics: [workshop-t88b14670]
    responses: r0b19683e7545 ra1ec6d8dc997 rb87ecf19fcbf r7ff7e9c9aaf4 r15c0bcea5046
  - topics: [workshop-t8a1deb63]
    responses: red7c3f4e7d97 r866963efa948
  - topics: [workshop-tb3f1abff]
    responses: rb790a20dd3c7 rd1b11a5bebb9 r628aa74c33d7 r0ee81f97e30d
  - topics: [workshop-td64d6982]
    responses: r333660bc11e2 r2becc2c67fb8 rd8fd41a55e0c r6e3ec0d3c5ce r7ea839c36d70
  - topics: [workshop-tdcf9ed4d]
    responses: r47725566d48b
  - topics: [workshop-tdcf9ed4d, workshop-td64d6982]
    responses: r669cf660a2f7
  - topics: [workshop-tff9a62d8]
    responses: rbf9c80da64da r0a07e2ea2d51 rce2516292500
  - question: q-06ac604a
    key_points: []
    responses: >-
      r333660bc11e2 r2becc2c67fb8 ra1ec6d8dc997 rd8fd41a55e0c r5e2c0a5f52ac r866963efa948 r7c5ca6e1dae1
      rbf9c80da64da r0a07e2ea2d51 r5d8b6bfc8bf1 rfd4df1fe3b00 r8ef6abe49649 ra2dc5e82d889 r448a4d71f700
      r1f7b7c426664 r62db2f412b9a rbbffeedbb7de rce2516292500 r7ea839c36d70
  - question: q-06ac604a
    key_points: [q-06ac604a-k25ee4bf8]
    responses: r05a84fa55608 r90dddffbe6b2
  - question: q-06ac604a
    key_points: [q-06ac604a-k9c8b185f]
    responses: r669cf660a2f7 r6e3ec0d3c5ce
  - question: q-06ac604a
    key_points: [q-06ac604a-kd1a802b2]
    responses: r0b19683e7545 rb87ecf19fcbf r7ff7e9c9aaf4
  - question: q-4e6f72ff
    key_points: []
    responses: >-
      ra26027ff761d rd3b5d56499a1 ra5bbb02800ce red7c3f4e7d97 r712fd1adbca3 r6ae2daaf23cd re3072d2b90c2
      rb790a20dd3c7 ra0cf44f71edc r88e7fc946f56 rbefc9fb8b0fc r47725566d48b r0eee193dc0ad rd1b11a5bebb9
      rb5135a94a6c0 r7b7229461a03 r9a9a9a278f64 r628aa74c33d7 rdfef851e23b4 r15c0bcea5046 r065fbed27c2c
      r79d50c2de12c r0ee81f97e30d
  - question: q-4e6f72ff
    key_points: [q-4e6f72ff-k47861147]
    responses: ra3d69389e12f r25347a1c47cc r7445180d1c56
  - question: q-4e6f72ff
    side: agree
    responses: >-
      ra26027ff761d ra5bbb02800ce red7c3f4e7d97 r6ae2daaf23cd re3072d2b90c2 rb790a20dd3c7 ra0cf44f71edc
      r88e7fc946f56 rbefc9fb8b0fc r7b7229461a03 rdfef851e23b4 r0ee81f97e30d
  - question: q-4e6f72ff
    side: disagree
    responses: >-
      rd3b5d56499a1 ra3d69389e12f r25347a1c47cc r47725566d48b r7445180d1c56 r15c0bcea5046 r79d50c2de12c
  - question: q-4e6f72ff
    side: unclear
    responses: >-
      r712fd1adbca3 r0eee193dc0ad rd1b11a5bebb9 rb5135a94a6c0 r9a9a9a278f64 r628aa74c33d7 r065fbed27c2c
  - question: q-06ac604a
    tone: mixed
    responses: rce2516292500
  - question: q-06ac604a
    tone: negative
    responses: >-
      r0b19683e7545 r333660bc11e2 r2becc2c67fb8 ra1ec6d8dc997 rd8fd41a55e0c r866963efa948 rb87ecf19fcbf
      r7ff7e9c9aaf4 r05a84fa55608 r669cf660a2f7 r7c5ca6e1dae1 rbf9c80da64da r6e3ec0d3c5ce r0a07e2ea2d51
      r5d8b6bfc8bf1 rfd4df1fe3b00 r8ef6abe49649 r448a4d71f700 r1f7b7c426664 r62db2f412b9a rbbffeedbb7de
      r90dddffbe6b2 r7ea839c36d70
  - question: q-06ac604a
    tone: neutral
    responses: ra2dc5e82d889
  - question: q-06ac604a
    tone: positive
    responses: r5e2c0a5f52ac
  - question: q-4e6f72ff
    tone: negative
    responses: >-
      rd3b5d56499a1 re3072d2b90c2 ra3d69389e12f r25347a1c47cc r47725566d48b r7b7229461a03 r9a9a9a278f64
      rdfef851e23b4 r7445180d1c56 r15c0bcea5046 r065fbed27c2c r79d50c2de12c
  - question: q-4e6f72ff
    tone: neutral
    responses: >-
      ra26027ff761d ra5bbb02800ce rb790a20dd3c7 r88e7fc946f56 r0eee193dc0ad rd1b11a5bebb9 rb5135a94a6c0
      r0ee81f97e30d
  - question: q-4e6f72ff
    tone: positive
    responses: >-
      red7c3f4e7d97 r712fd1adbca3 r6ae2daaf23cd ra0cf44f71edc rbefc9fb8b0fc r628aa74c33d7

pinned_with:
  labels:
    q-06ac604a-t29e58a03: Traffic and slipway
    q-06ac604a-t7d8a6be6: Parking
    q-06ac604a-t3fc1c5f7: Buses
    q-06ac604a-tff9a62d8: Cobbles and steps
    q-4e6f72ff-t75e7faa5: Deliveries, vehicles and loading
    q-4e6f72ff-t9cf35bdb: Shops and trade
    workshop-td64d6982: Slipway and traffic
    workshop-t3fc1c5f7: Buses
    workshop-t88b14670: Parking and visitors
    workshop-t5dac4268: Trade and shops
    workshop-tb3f1abff: Permits and loading
    workshop-tff9a62d8: Cobbles and steps
    workshop-tdcf9ed4d: Fumes
    workshop-t8a1deb63: Members
  broad:
    q-06ac604a-bc1e8e92f: Getting about
    q-06ac604a-b3fc1c5f7: Buses
    q-06ac604a-b842e886c: Made by hand
  seeds:
    q-06ac604a-t29e58a03: 573e17f1
    q-06ac604a-t7d8a6be6: 573e17f1
    q-06ac604a-t3fc1c5f7: 573e17f1
    q-06ac604a-tff9a62d8: 573e17f1
    q-4e6f72ff-t75e7faa5: 573e17f1
    q-4e6f72ff-t9cf35bdb: 573e17f1
    workshop-td64d6982: 573e17f1
    workshop-t3fc1c5f7: 573e17f1
    workshop-t88b14670: 573e17f1
    workshop-t5dac4268: 573e17f1
    workshop-tb3f1abff: 573e17f1
    workshop-tff9a62d8: 573e17f1
    workshop-tdcf9ed4d: 573e17f1
    workshop-t8a1deb63: 573e17f1
    q-06ac604a-t-made-by-hand-842e886c: 573e17f1
  sentiment: ec7bede0
