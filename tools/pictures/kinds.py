"""The kinds of picture that a module in `subjects/` can declare."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Literal

Size = tuple[int, int]
Box = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""

Part = Literal["window", "scene", "inspector", "main", "viewport", "dialog", "hook"]
"""A part of the editor. `scene` and `inspector` are those docks, cut off below their last row.
`main` is the main screen, and `viewport` is its 2D or 3D view without the toolbar. `dialog` is the
topmost dialog or menu. `hook` is the Control or Rect2 that the hook returns."""


@dataclass(frozen=True)
class View3D:
    """A camera at `position` that looks at `target`."""

    position: tuple[float, float, float]
    target: tuple[float, float, float] = (0, 0, 0)
    fov: float = 45
    """Vertical, in degrees. The editor keeps its own, which is 70."""
    follow: str = ""
    """The path of a node. If given, `position` and `target` are offsets from that node."""


@dataclass(frozen=True)
class View2D:
    centre: tuple[float, float] = (0, 0)
    zoom: float = 1
    follow: str = ""
    """The path of a node. If given, `centre` is an offset from that node."""


@dataclass(frozen=True)
class Shot:
    """What pictures of the game and of the editor have in common."""

    file: str
    """The path in `docs/images`."""
    scene: str
    """The scene's path from the repository's root, with or without `res://`."""
    _: KW_ONLY
    view: View3D | View2D | None = None
    """Replaces the scene's own camera, or aims the editor's."""
    hook: str = ""
    """`script.gd:function`, in `subjects/`."""
    crop: Box | None = None
    """The part of the picture to keep."""
    width: int | None = None
    """Scales the picture to this width, after cropping."""


@dataclass(frozen=True, kw_only=True)
class Game(Shot):
    """A running game. The picture is taken once `seconds` have passed and the hook has returned.

    The hook starts with the scene, so it can wait for the right moment by itself. That is safer
    than `seconds` in a long run: NPCs run in less detail far from the camera, so a change of `view`
    can change what happens.
    """

    seconds: float = 1
    """Game time."""
    seed: int = 0
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Set before the scene starts, as in `run_scene`: `{"Player/Autopilot:style": 1}`."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Project settings, as in `run_scene`."""
    size: Size = (1280, 720)
    """The window's size."""
    lead_in: int = 2
    """Frames to draw before the picture. Particles move only in frames that are drawn."""
    duration: float = 0
    """For a `.gif`: the game seconds to film."""
    frame_step: int = 6
    """For a `.gif`: every how many of the game's 60 frames a second one is kept."""


@dataclass(frozen=True, kw_only=True)
class Editor(Shot):
    """The editor with `scene` open. The hook runs last, just before the picture is taken."""

    select: str = ""
    """The path of the node to select, or `.` for the root."""
    screen: Literal["2D", "3D", "Script", "Behaviour"] = "3D"
    """The main screen. `Behaviour` opens the behaviour file of the selected node, if it has one."""
    unfold: tuple[str, ...] = ()
    """Properties to reveal in the inspector, in order, by their names in code. Each one's group is
    unfolded, and a resource is opened: `("profile", "sight_range")`."""
    scroll_to: str = ""
    """A property to scroll the inspector to."""
    collapse: tuple[str, ...] = ()
    """Paths of nodes whose children the scene dock hides."""
    parts: tuple[Part, ...] = ("window",)
    """What to keep. Several parts are placed side by side."""
    size: Size = (1280, 800)
    """The window's size, from 1024 by 600 to 1920 by 1440."""
    dock_widths: tuple[int, int] = (260, 340)
    """The least widths of the scene dock and the inspector. 0 hides a dock."""


@dataclass(frozen=True)
class Collage:
    """Several pictures of the editor in one file. Their own `file` is not used."""

    file: str
    shots: tuple[Editor, ...]
    is_stacked: bool = False
    """One above the other, instead of side by side."""


@dataclass(frozen=True)
class Custom:
    """A picture that a function makes. It is given Godot's path and the file to write."""

    file: str
    make: Callable[[Path, Path], None]


Picture = Game | Editor | Collage | Custom
