"""Typed shapes: from SVG, pictures and computed drawings; their bleed and low ink.

No picture is kept in memory. `rasters.py` looks at a file once, for damage, its digest and
whether it is line art, and reads it again when its pixels are needed. It does so on other cores
while the pieces are drawn, so `make_proof` draws them again if one turns out damaged.
`portions.py` finds which part of each picture the pages show, `packing.py` turns that into bytes,
and those wait on disk (`export/spool.py`) until all files are made.
"""
