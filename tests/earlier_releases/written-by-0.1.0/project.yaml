title: S1
columns: null
exclude:
  responses:
  - r0b19683e7545
privacy:
  mask:
  - Ropewalk
