"""Charts for sheets. `data` says what one shows; `draw.chart_faces` draws it for a width."""
