"""What a build writes besides the report's pages.

`result_tables` makes the tables of results.json, and `workbook` puts them in report.xlsx. `folders`
replaces site/ and tables/ safely, and `receipt` lets a build with nothing to do stop early.
"""
