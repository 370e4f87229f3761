"""Grades a class's notebooks, for `searchlib grade`.

scheme       the tasks, their points and the limits
submissions  whose file is which, and the exercise that it answers (read by `notebook`)
marking      each notebook's marks, however many fresh processes they take
supervisor   one process, under limits of time and memory
worker       that process: `replay` runs the cells in a `shell`, then the answers are checked
gradebook    the class's marks as CSV
pages        the same as HTML, with each student's feedback
"""
