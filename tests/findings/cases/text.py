"""Text in templates."""

from tests.findings.case import note
from tests.findings.inputs import drawn

KERNED = '<text x="9" y="20" dx="0 0 -1" data-joined="">{{ name }}</text>'

CASES = [note("letter-positions", "card.svg:2", drawn(KERNED))]
