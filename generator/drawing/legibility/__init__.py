"""Whether a text can be read on the finished face.

Outlines and colours clear most texts. One that they leave in doubt is drawn, with and without
itself, and a letter is lost if too few of its pixels differ.
"""
