"""The baseline's card as a script for protograf. It reads deck.csv and writes protograf.pdf.

protograf is an outside program: run this with the Python of its own environment.
"""

import protograf as p

p.Create(filename="protograf.pdf", paper="A4", margin=0.6)
p.Data(filename="deck.csv")
p.Deck(width=6.35, height=8.89)
p.Card("*", p.rectangle(x=0.3, y=0.3, width=5.75, height=8.29, rounding=0.2))
p.Card("*", p.circle(cx=0.9, cy=0.9, radius=0.4))
p.Card("*", p.text(text=p.T("{{ cost }}"), x=0.9, y=1.05, font_size=13))
p.Card("*", p.text(text=p.T("{{ name }}"), x=1.5, y=1.05, font_size=13, align="left"))
p.Card("*", p.text(text=p.T("{{ type }}"), x=3.175, y=2, font_size=9))
body = {"x": 0.5, "y": 2.2, "width": 5.35, "height": 6.3, "font_size": 9, "align": "left"}
p.Card("*", p.text(text=p.T("{{ text }}"), wrap=True, **body))
p.Save()
