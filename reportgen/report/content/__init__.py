"""Which findings, sentences, figures and tables there are. Each is a function of the Outline."""
