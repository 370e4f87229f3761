"""What there is to draw, as plain data. The figures and the browser both draw from it."""
