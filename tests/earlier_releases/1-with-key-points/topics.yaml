format: 1
closed: true
topics:
  - label: Cycle lanes and potholes
    id: q-e6f411b2-tff97f367
    question: q-e6f411b2
  - label: Buses
    description: Routes and timetables
    id: q-e6f411b2-t3fc1c5f7
    question: q-e6f411b2
  - label: Parking
    id: q-e6f411b2-t7d8a6be6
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
  - label: Buses and parking
    id: workshop-t6c2cb263
    whole_workshop: true
  - label: Cycle lanes and potholes
    id: workshop-tff97f367
    whole_workshop: true
  - label: Cleaner air
    id: workshop-t06f29a1b
    whole_workshop: true
  - label: Shops
    id: workshop-te2bb4887
    whole_workshop: true
key_points:
  - id: q-e6f411b2-k098b50ae
    question: q-e6f411b2
    text: More buses
    source: r681ff103bc60
  - id: q-3fc2e922-kb0e24bf8
    question: q-3fc2e922
    text: the shops will lose trade
    source: r1456c5bd84c6-2
    side: disagree
  - id: q-3fc2e922-k3d962d11
    question: q-3fc2e922
    text: the air would be cleaner
    source: r9c72c0681f44-2
    side: agree
  - id: q-e6f411b2-ka4379761
    question: q-e6f411b2
    text: We need safe cycle lanes
    source: r2c904dad107c
  - id: q-e6f411b2-ke29f71b0
    question: q-e6f411b2
    text: Cheaper parking
    label: Parking charges
    source: r621dc4b396de
  - id: q-e6f411b2-k541f88b4
    question: q-e6f411b2
    text: Mend the potholes
    source: rc8470bf6a4d5
pinned:
  - question: q-3fc2e922
    topics: [q-3fc2e922-t06f29a1b]
    responses: r9c72c0681f44 rc30518814f1d r9c72c0681f44-2 rc30518814f1d-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-tb95ab84a]
    responses: rf7bd90a5078b re495fa471701 rf7bd90a5078b-2 re495fa471701-2
  - question: q-3fc2e922
    topics: [q-3fc2e922-te2bb4887]
    responses: re3343dc586bf r1456c5bd84c6 re3343dc586bf-2 r1456c5bd84c6-2
  - question: q-e6f411b2
    topics: []
    responses: r8a70427bc2e0
  - question: q-e6f411b2
    topics: [q-e6f411b2-t3fc1c5f7]
    responses: r46da559a6ef4 r66f742df022a rd899326aaeaa r681ff103bc60
  - question: q-e6f411b2
    topics: [q-e6f411b2-t7d8a6be6]
    responses: r621dc4b396de re46069233507
  - question: q-e6f411b2
    topics: [q-e6f411b2-tff97f367]
    responses: r99a05c0f99e2 r2c904dad107c r3c7ffa84fc5a rc8470bf6a4d5 r51abfc0d2c36
  - topics: []
    responses: rf7bd90a5078b re495fa471701 rf7bd90a5078b-2 r8a70427bc2e0 re495fa471701-2
  - topics: [workshop-t06f29a1b]
    responses: r9c72c0681f44 rc30518814f1d r9c72c0681f44-2 rc30518814f1d-2
  - topics: [workshop-t6c2cb263]
    responses: >-
      r46da559a6ef4 r66f742df022a rd899326aaeaa r621dc4b396de re46069233507 r681ff103bc60
  - topics: [workshop-te2bb4887]
    responses: re3343dc586bf r1456c5bd84c6 re3343dc586bf-2 r1456c5bd84c6-2
  - topics: [workshop-tff97f367]
    responses: r99a05c0f99e2 r2c904dad107c r3c7ffa84fc5a rc8470bf6a4d5 r51abfc0d2c36
  - question: q-3fc2e922
    key_points: []
    responses: rf7bd90a5078b re495fa471701 rf7bd90a5078b-2 re495fa471701-2
  - question: q-3fc2e922
    key_points: [q-3fc2e922-k3d962d11]
    responses: r9c72c0681f44 rc30518814f1d r9c72c0681f44-2 rc30518814f1d-2
  - question: q-3fc2e922
    key_points: [q-3fc2e922-kb0e24bf8]
    responses: re3343dc586bf r1456c5bd84c6 re3343dc586bf-2 r1456c5bd84c6-2
  - question: q-e6f411b2
    key_points: []
    responses: r8a70427bc2e0
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k098b50ae]
    responses: r46da559a6ef4 r66f742df022a rd899326aaeaa r681ff103bc60
  - question: q-e6f411b2
    key_points: [q-e6f411b2-k541f88b4]
    responses: r3c7ffa84fc5a rc8470bf6a4d5
  - question: q-e6f411b2
    key_points: [q-e6f411b2-ka4379761]
    responses: r99a05c0f99e2 r2c904dad107c r51abfc0d2c36
  - question: q-e6f411b2
    key_points: [q-e6f411b2-ke29f71b0]
    responses: r621dc4b396de re46069233507
  - question: q-3fc2e922
    side: agree
    responses: >-
      r9c72c0681f44 rc30518814f1d re495fa471701 r9c72c0681f44-2 rc30518814f1d-2 re495fa471701-2
  - question: q-3fc2e922
    side: disagree
    responses: re3343dc586bf r1456c5bd84c6 re3343dc586bf-2 r1456c5bd84c6-2
  - question: q-3fc2e922
    side: unclear
    responses: rf7bd90a5078b rf7bd90a5078b-2
pinned_with:
  labels:
    q-e6f411b2-tff97f367: Cycle lanes and potholes
    q-e6f411b2-t3fc1c5f7: Buses
    q-e6f411b2-t7d8a6be6: Parking
    q-3fc2e922-tb95ab84a: Undecided
    q-3fc2e922-t06f29a1b: Cleaner air
    q-3fc2e922-te2bb4887: Shops
    workshop-t6c2cb263: Buses and parking
    workshop-tff97f367: Cycle lanes and potholes
    workshop-t06f29a1b: Cleaner air
    workshop-te2bb4887: Shops
  seeds:
    q-e6f411b2-tff97f367: 573e17f1
    q-e6f411b2-t3fc1c5f7: 573e17f1
    q-e6f411b2-t7d8a6be6: 573e17f1
    q-3fc2e922-tb95ab84a: 573e17f1
    q-3fc2e922-t06f29a1b: 573e17f1
    q-3fc2e922-te2bb4887: 573e17f1
    workshop-t6c2cb263: 573e17f1
    workshop-tff97f367: 573e17f1
    workshop-t06f29a1b: 573e17f1
    workshop-te2bb4887: 573e17f1
opening: [point/q-e6f411b2-ke29f71b0]
findings:
  - {id: point/q-e6f411b2-ke29f71b0, recommendation: Review the charges.}
spot_check:
  sample: [r46da559a6ef4, r621dc4b396de]
  right: [r46da559a6ef4]
  wrong: [r621dc4b396de]
corrected:
  - {question: q-e6f411b2, key_points: [q-e6f411b2-k541f88b4], responses: r8a70427bc2e0}
  - {question: q-e6f411b2, tone: negative, responses: r8a70427bc2e0}
