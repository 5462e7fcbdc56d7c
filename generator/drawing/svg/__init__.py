"""SVG as drawing programs and people write it → flat layers. `reader.SvgReader` is the way in.

`reader.py` draws as vectors only what `understood.py`, `paint.py` and `clips.py` accept. For
anything else they raise `NotUnderstoodError`, and the element goes to resvg. Mend a corner case by
refusing it there, not by drawing it. svglib is not used: it takes about 10 ms for each distinct
drawing, and is silently wrong on patterns, masks and opacity.

`excerpt.py` copies the element with all that it refers to. Styles are resolved, text is outlined
and pictures are only numbered, so resvg needs no font and opens no file. resvg runs in worker
processes, since it holds Python's lock and a drawing can crash it.
"""
