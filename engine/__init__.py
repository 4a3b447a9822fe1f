"""The rules of UNO Attack and UNO Blast."""
