format: 1
other:
- r05a84fa55608
topics:
- label: Renamed 🚌 one
  id: q-06ac604a-t1
  question: q-06ac604a
  under: Getting about
- label: Buses
  id: q-06ac604a-t2
  question: q-06ac604a
  under: Getting about
  responses:
  - r5e2c0a5f52ac
  - rbf9c80da64da
- label: Parking
  id: q-06ac604a-t3
  question: q-06ac604a
- label: Shops and trade
  id: q-4e6f72ff-t1
  question: q-4e6f72ff
  hide: true
- label: Vehicles
  id: q-4e6f72ff-t2
  question: q-4e6f72ff
- label: Assorted remarks (idea, takings)
  id: q-4e6f72ff-t3
  question: q-4e6f72ff
  merge_into: q-4e6f72ff-t2
- label: Cobbles, steps and door
  id: workshop-t1
  whole_workshop: true
- label: Buses and Gannet Hill
  id: workshop-t2
  whole_workshop: true
- label: Assorted remarks (agree, public)
  id: workshop-t3
  whole_workshop: true
- label: Parking and BID members
  id: workshop-t4
  whole_workshop: true
- label: Assorted remarks (idea)
  id: workshop-t5
  whole_workshop: true
- label: Traffic and slipway
  id: workshop-t6
  whole_workshop: true
- label: Trade and shops
  id: workshop-t7
  whole_workshop: true
- label: Fumes
  id: workshop-t8
  whole_workshop: true
- label: Deliveries and loading
  id: workshop-t9
  whole_workshop: true
- label: Added by words
  question: q-06ac604a
  keywords:
  - slipway
  - wheelchair
pinned:
- topics: []
  responses: rd3b5d56499a1 ra1ec6d8dc997 r7c5ca6e1dae1 ra2dc5e82d889
- topics:
  - workshop-t1
  responses: r5e2c0a5f52ac rbf9c80da64da r0a07e2ea2d51 rfd4df1fe3b00 r448a4d71f700
    r62db2f412b9a r15c0bcea5046 rce2516292500
- topics:
  - workshop-t1
  - workshop-t3
  responses: rdfef851e23b4
- topics:
  - workshop-t2
  responses: r05a84fa55608 r8ef6abe49649 r9a9a9a278f64 r1f7b7c426664 rbbffeedbb7de
    r90dddffbe6b2
- topics:
  - workshop-t2
  - workshop-t4
  responses: rb87ecf19fcbf
- topics:
  - workshop-t3
  responses: r712fd1adbca3 r6ae2daaf23cd ra0cf44f71edc r88e7fc946f56 r0ee81f97e30d
- topics:
  - workshop-t4
  responses: r0b19683e7545 red7c3f4e7d97 r866963efa948 r7ff7e9c9aaf4 r7b7229461a03
- topics:
  - workshop-t5
  responses: ra26027ff761d ra5bbb02800ce rbefc9fb8b0fc r0eee193dc0ad rb5135a94a6c0
    r79d50c2de12c
- topics:
  - workshop-t6
  responses: r333660bc11e2 r2becc2c67fb8 rd8fd41a55e0c r6e3ec0d3c5ce r7ea839c36d70
- topics:
  - workshop-t7
  responses: ra3d69389e12f r25347a1c47cc r5d8b6bfc8bf1 r7445180d1c56 r065fbed27c2c
- topics:
  - workshop-t8
  responses: r669cf660a2f7 r47725566d48b
- topics:
  - workshop-t8
  - workshop-t3
  responses: re3072d2b90c2
- topics:
  - workshop-t9
  responses: rb790a20dd3c7 rd1b11a5bebb9 r628aa74c33d7
- topics: []
  question: q-06ac604a
  responses: r333660bc11e2 r2becc2c67fb8 ra1ec6d8dc997 rd8fd41a55e0c rb87ecf19fcbf
    r7ff7e9c9aaf4 r669cf660a2f7 r6e3ec0d3c5ce ra2dc5e82d889 r7ea839c36d70
- topics:
  - q-06ac604a-t1
  question: q-06ac604a
  responses: r5e2c0a5f52ac rbf9c80da64da r0a07e2ea2d51 rfd4df1fe3b00 r448a4d71f700
    r62db2f412b9a rce2516292500
- topics:
  - q-06ac604a-t2
  question: q-06ac604a
  responses: r05a84fa55608 r8ef6abe49649 r1f7b7c426664 rbbffeedbb7de r90dddffbe6b2
- topics:
  - q-06ac604a-t3
  question: q-06ac604a
  responses: r0b19683e7545 r866963efa948 r7c5ca6e1dae1 r5d8b6bfc8bf1
- topics: []
  question: q-4e6f72ff
  responses: ra26027ff761d rd3b5d56499a1 ra5bbb02800ce r712fd1adbca3 r6ae2daaf23cd
    re3072d2b90c2 r88e7fc946f56 rbefc9fb8b0fc r47725566d48b r0eee193dc0ad rb5135a94a6c0
    r7b7229461a03 r9a9a9a278f64 r628aa74c33d7 rdfef851e23b4 r0ee81f97e30d
- topics:
  - q-4e6f72ff-t1
  question: q-4e6f72ff
  responses: ra3d69389e12f r25347a1c47cc r7445180d1c56 r065fbed27c2c
- topics:
  - q-4e6f72ff-t2
  question: q-4e6f72ff
  responses: red7c3f4e7d97 rb790a20dd3c7 rd1b11a5bebb9 r15c0bcea5046
- topics:
  - q-4e6f72ff-t3
  question: q-4e6f72ff
  responses: ra0cf44f71edc r79d50c2de12c
