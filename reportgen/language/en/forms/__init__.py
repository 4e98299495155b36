"""The words of forms and their exports: headings, scales, ticks, consent and chat."""
