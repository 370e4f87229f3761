"""A search as a file to share: a web page that plays, or a GIF for slides."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from searchlib.algorithms.result import Result
from searchviews.cell_output import view_of
from searchviews.live.markup import parts
from searchviews.live.player import Player, player
from searchviews.live.widget import View

GIF_FRAMES = 40


def export(thing: object, path: str | PathLike[str]) -> None:
    """Write a trace, a race or a game as .html, which needs no kernel or network, or as .gif."""
    path, played = Path(path), _player_of(thing)
    if path.suffix.lower() in (".html", ".htm"):
        title = " against ".join(reel["title"] for reel in played.scene["reels"])
        path.write_text(parts().page(title, played.html()), encoding="utf-8")
    elif path.suffix.lower() == ".gif":
        _write_gif(played, path)
    else:
        raise ValueError(f"Cannot export to {path.name!r}. End the name with .html or .gif.")


def _player_of(thing: Any) -> Player:
    if isinstance(thing, Result):
        return player(thing)
    played = thing if isinstance(thing, View) else view_of(thing)
    if not isinstance(played, Player):
        raise TypeError(f"Only a trace, a result, a game or a race can be exported, not {thing!r}.")
    return played


def _write_gif(played: Player, path: Path) -> None:
    spread = np.linspace(0, played.last_frame, GIF_FRAMES).round().astype(int).tolist()
    stills = [played.still(frame).image().convert("RGB") for frame in sorted(set(spread))]
    width, height = (max(sizes) for sizes in zip(*(still.size for still in stills), strict=True))
    first, *rest = (_on_paper(still, width, height) for still in stills)
    pause = max(150, min(800, 5000 // len(stills)))
    durations = [pause] * len(rest) + [2500]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def _on_paper(still: Image.Image, width: int, height: int) -> Image.Image:
    left, bottom = (width - still.width) // 2, height - still.height
    return ImageOps.expand(still, (left, 0, width - still.width - left, bottom), "white")
