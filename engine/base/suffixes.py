"""How Heed's files, and those it reads and writes, are named."""

READABLE = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".sav", ".zsav", ".dta")
WRITABLE = (".csv", ".xlsx", ".sav", ".dta")
REPORTS = (".pdf", ".docx", ".html")
STUDY = ".heedstudy"
TIMED_STUDY = ".heedtest"
MODEL = ".heedmodel"
