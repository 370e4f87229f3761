"""Grades a class's notebooks, for `searchlib grade`.

Reading     scheme       the tasks, their points and the limits
            downloads    folders and zips, and how `platforms` name what is in them
            submissions  whose file is which, and which of the `exercises` a `notebook` answers
Running     marking      each student's marks, from results that are kept as they are made
            supervisor   one notebook, in however many processes it takes, under the limits
            worker       such a process: a `session` runs the cells in IPython's `shell`
Writing     results      everything below, into an `output` folder that loses nothing
            gradebook, words, similar and rosters are `sheets`; pages are HTML
            gradescope   an autograder, and its results
"""
