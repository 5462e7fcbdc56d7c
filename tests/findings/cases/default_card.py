"""The layout of the default card."""

from tests.findings.case import note
from tests.findings.inputs import deck

WORDY = "Move one soldier into a neighbouring realm. " * 18

CASES = [
    note("wordy-card", "cards.csv:4", deck(f"name,text\nAnt,Bites.\nBee,Stings.\nOwl,{WORDY}\n"))
]
