# The analyst's decisions, which `reportgen review` also writes. Delete this file to see the summary
# that reportgen composes by itself. Like the responses, these words are model-written.
summary: |
  **People want the harbour protected before it is changed.** They would spend the money first on the
  sea wall, dredging and toilets. They fear flooding, sewage, and losing homes to holiday lets.

  **Closing Herring Quay to summer traffic sets residents against traders.** Residents want safety and
  cleaner air, and traders expect to lose passing trade. Several people suggest a trial for one season,
  and ask that deliveries and blue badge holders are let in.

  **More oppose the marina than back it.** Harbour users say that it would take the fleet's only landing
  quay, while traders hope for visitors with money to spend.

  On the plan as a whole, the room is evenly divided.

# Findings under the headings that project.yaml lists as `client_questions`.
findings:
  - id: answer/q4
    heading: Which proposals should go ahead?
    recommendation: Close the quay for one summer, with access for loading, and measure the effect on trade.
  - id: answer/q5
    heading: Which proposals should go ahead?
    recommendation: Do not proceed until the fleet has somewhere to land.
