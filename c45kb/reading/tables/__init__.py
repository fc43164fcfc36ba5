"""Tables: delimited text, spreadsheets, frames, ARFF and C4.5 files."""
