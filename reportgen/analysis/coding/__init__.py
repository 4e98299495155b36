"""Remarks under key points, under topics. The way in is `coder.code_question`."""
