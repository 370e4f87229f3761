"""The team game: a replay, and a tournament's table."""

from dataclasses import replace
from itertools import cycle
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes

from searchlib.solvers.team.engine import Game
from searchlib.solvers.team.games import Tournament
from searchviews.cell_output import view_of
from searchviews.live.player import Player
from searchviews.scene import palette
from searchviews.scene.board import Board, board_of
from searchviews.scene.reel import walk_reel
from searchviews.still.figure import (
    Picture,
    add_legend,
    canvas,
    literal,
    panels,
    points_per_unit,
    set_title,
    tidy_chart,
)
from searchviews.still.map_painter import board_size, draw_board, draw_marks
from searchviews.still.show import draw, show, size_of

FIRST_ROUND = 2  # the player's frames before this one are for a search


@view_of.register(Game)
def replay(game: Game) -> Player:
    """Play a game back, a round a frame, with a colour for each agent and the running score."""
    if not isinstance(game, Game):
        raise TypeError(f"Expected a game, as from sl.play_game(layout, agent), not {game!r}.")
    captions = _captions(game)
    reel = walk_reel(repr(game), _board(game), game.routes, captions)

    def still(frame: int) -> Picture:
        if frame <= FIRST_ROUND:  # as a still, the whole game says more than its start
            return show(game)
        figure, [ax] = panels(1, size_of(game))
        _draw_game(game, ax, frame - FIRST_ROUND)
        set_title(ax, caption := captions[frame - FIRST_ROUND])
        add_legend(figure)
        return Picture(figure, caption)

    return Player([reel], still, step=FIRST_ROUND)


def _captions(game: Game) -> list[str]:
    left, team, captions = set(game.layout.pellets), len(game.routes), []
    for done in range(game.rounds + 1):
        left -= {route[done] for route in game.routes if done < len(route)}
        score = game.scores[min(done * team, len(game.scores)) - 1] if done else 100
        pellets = f"{len(left):,} pellet{'s' * (len(left) != 1)} left"
        captions.append(f"Round {done:,} of {game.rounds:,}: score {score:.1f}, {pellets}.")
    captions[-1] += " The game is won." if game.won else f" The game is lost. {game.trouble}"
    return captions


def _board(game: Game) -> Board:
    """Ghosts, capsules and exits are floor in this game."""
    board = board_of(game.layout)
    return replace(board, marks={kind: board.marks[kind] for kind in ("pellet", "pacman")})


@size_of.register
def _size(game: Game) -> tuple[float, float]:
    return board_size(game.layout)


@draw.register(Game)
def _draw_game(game: Game, ax: Axes, rounds: int | None = None) -> None:
    """Every walk, with each agent at its start; or the game as it stood after some rounds."""
    walks = game.routes if rounds is None else [route[: rounds + 1] for route in game.routes]
    eaten = set() if rounds is None else {cell for walk in walks for cell in walk}
    pellets = [cell for cell in game.layout.pellets if cell not in eaten]
    draw_board(ax, replace(_board(game), marks={"pellet": pellets}))
    width = np.clip(0.5 * points_per_unit(ax) / len(walks), 0.8, 2.2)
    lanes = np.linspace(-0.42, 0.42, len(walks) + 2)[1:-1]  # side by side in a shared corridor
    for number, (walk, colour) in enumerate(zip(walks, cycle(palette.AGENTS)), 1):
        rows, cols = np.transpose(walk) + lanes[number - 1]
        ax.plot(cols, rows, color=colour, lw=width, zorder=3)
        draw_marks(ax, "pacman", [walk[0 if rounds is None else -1]], colour)
        ax.lines[-1].set_label(f"agent {number}")


@view_of.register
def _table(tournament: Tournament) -> Picture:
    rows = tournament.table()
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    heights = (0.27 * len(rows), 0.3 * len(tournament.games) + 0.1)
    figure = canvas(max(5, 0.085 * sum(widths)), sum(heights) + 0.9)
    above, below = figure.subfigures(
        2, squeeze=False, height_ratios=(heights[0], heights[1] + 0.9)
    )[:, 0]
    _draw_table(above.subplots(), rows, widths)
    _draw_leads(below.subplots(), tournament)
    return Picture(figure, repr(tournament))


def _draw_table(ax: Axes, rows: list[list[str]], widths: list[int]) -> None:
    ax.set(xlim=(0, sum(widths)), ylim=(len(rows) - 0.5, -0.5))
    ax.set_axis_off()
    ax.hlines([0.5, len(rows) - 2.5], 0, sum(widths), palette.GREY, lw=0.8)
    edges = [0, *np.cumsum(widths)[1:]]
    for y, row in enumerate(rows):
        weight = "normal" if 0 < y < len(rows) - 2 else "bold"
        for x, text in zip(edges, row, strict=True):
            side = "right" if x else "left"
            ax.text(x, y, literal(text), ha=side, va="center", size=9, weight=weight)


def _draw_leads(ax: Axes, tournament: Tournament) -> None:
    first = next(iter(tournament.games))
    leads = tournament.differences or tournament.scores
    for y, values in enumerate(leads.values()):
        ax.barh(y, fmean(values), 0.65, color=palette.SKY)
        ax.plot(values, [y] * len(values), "o", color=palette.INK, ms=3.5, mew=0, alpha=0.7)
    ax.set_yticks(range(len(leads)), list(map(literal, leads)))
    ax.invert_yaxis()
    ax.use_sticky_edges = False
    ax.axvline(0, color=palette.GREY, lw=0.8)
    what = f"Points ahead of {first}" if tournament.differences else "Points"
    ax.set_title(literal(f"{what}: a bar for the mean, and a dot for each layout"), size=10)
    tidy_chart(ax)
