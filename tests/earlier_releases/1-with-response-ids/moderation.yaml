# What the facilitator decided in `reportgen watch`. Every build follows it.
# To undo any of it, use the facilitator's view or `reportgen review`, or edit this file.
hidden: [rd9d0227054c8]

masked: [Thornapple]

approve: true

waiting: ra5be9fabaaef

approved: >-
  0972a975a83cc72e 0fb23380591af73a 11f3580d9b03915e 31610c03f7ced18e 34b2e10b9d46c7d4 350873333094aaff
  38a80ddfe09c2665 54116e33eecddf43 6633c3d6e2263f5d 6905c4f7d1ed3797 693377fd9cce0799 6f581f5271ec1964
  70ce2a4fa7c74dec 73303c5e238104e4 779b72b544bc88e4 85815733f2bbf8d9 88f96d1f5014833f b0ac3079b31de774
  b4d289055d4afa2e b5d5a60728137db3 b79e42d3304869d9 b98970a65fae2ca8 ba0c335858df107c c1446e9fd74e51b5
  c84c0caf1c0dc9d9 d976c2a5df7c7e4d ebe34c6b56393b6e f20ddb0976ba3519 f9628ca9243a8cf2 fbb9ea8f634ae79f


