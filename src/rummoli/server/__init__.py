"""The table server. It commits a move to the log, then shows it at the table's pace."""
