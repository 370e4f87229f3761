"""What the command tells the shell."""


class Status:
    OK = 0
    NO_ROUTE = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130  # these two are the shell's own custom: 128 plus the signal
    PIPE_CLOSED = 141
