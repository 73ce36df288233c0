"""The texts of a game's scripts, modules and behaviour files, and the paths that name them."""

from pathlib import Path

from daisy.decision.origins import DefinitionError, Origin, Problem
from daisy.scripting.file_contents import Content

PROJECT = "res://"

SCRIPT_PREFIX = "daisy_script:"
"""Begins the name of a script's module, which cannot be imported."""

LIBRARY_MARK = "__daisy_library__"
"""The attribute that each module of the game's has. It holds the files that it came from."""


class SourceFiles:
    def __init__(self) -> None:
        self.project = ""  # the folder that res:// stands for
        self.texts: dict[str, Content | None] = {}  # by path; None if there is no such file
        self.imported: list[str] = []  # paths of the game's modules that scripts have imported
        self.folders: list[str] = []  # where those are looked for
        self.revision = 0  # rises with each definition and each import

    def add(self, path: str, text: Content | None) -> None:
        self.texts[path] = text

    def read(self, path: str) -> None:
        """Reads a file from disk, for tools. In a game, the texts come from Godot."""
        try:
            self.add(path, Path(self.file_of(path)).read_bytes())
        except OSError:
            self.add(path, None)

    def note_import(self, path: str) -> None:
        """Reads a module of the game's if need be, and has it recorded and watched for edits."""
        if self.texts.get(path) is None:
            self.read(path)
        if path not in self.imported:
            self.imported.append(path)
            self.revision += 1

    def file_of(self, path: str) -> str:
        is_inside = self.project and path.startswith(PROJECT)
        return str(Path(self.project, path.removeprefix(PROJECT))) if is_inside else path

    def path_of(self, file: str) -> str:
        """The file as Godot names it."""
        is_inside = self.project and Path(file).is_relative_to(self.project)
        return PROJECT + Path(file).relative_to(self.project).as_posix() if is_inside else file

    def portable(self, origin: Origin) -> Origin:
        """The origin as replies name it. Daisy's own files have the same name wherever it is
        installed, or a recording would replay only with the copy that made it."""
        file, package = Path(origin.file), Path(__file__).parents[1]
        if file.is_relative_to(package):
            return Origin(file.relative_to(package.parent).as_posix(), origin.line)
        return Origin(self.path_of(origin.file), origin.line)

    def say(self, problem: Problem) -> str:
        return str(problem._replace(origin=self.portable(problem.origin)))

    def text(self, path: str) -> Content:
        text = self.texts.get(path)
        if text is None:
            origin = Origin(self.file_of(path))
            raise DefinitionError("This file cannot be read. Choose one that exists.", origin)
        return text
