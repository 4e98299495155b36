"""What each column holds, and if it is published. The way in is `column_uses.judge_columns`."""
