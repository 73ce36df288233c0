"""One version of a behaviour file's text, and the text that an edit makes of it."""

from contextlib import suppress

from daisy.decision.nodes import Condition, Node
from daisy.decision.origins import DefinitionError
from daisy.editor import schema
from daisy.editor.items import Context, EditError, File
from daisy.editor.schema import Signature
from daisy.editor.yaml_text import parser, printer, syntax
from daisy.editor.yaml_text.saved_form import SavedForm
from daisy.scripting.fields import fields_of
from daisy.scripting.files import builder, reader
from daisy.scripting.gdscript.catalogue import usable_by
from daisy.scripting.scripts import Commander


class Document:
    def __init__(self, text: str, script: type = Commander, name: str = "") -> None:
        """`script` is the class of the Commander's role or script, and `name` the file's.

        Raises DefinitionError if the text is not YAML with sections.
        """
        self.text, self.script, self.name = text, script, name
        self._form = _saved_form(text, script, name)
        self.plain = self._form.plain
        self._parsed = parser.parse(self.plain, reader.read(name, self.plain))
        if not syntax.as_mapping(self._parsed.root):
            builder.build(script, name, self.plain)  # it raises, and says what is expected
        self.file = File(self._parsed.root, context_of(script))

    def edited(self, file: File) -> "Document":
        """Writes an edit of `self.file`, and reads it back to be sure of what it says."""
        plain = printer.text_of(self._parsed._replace(root=file.root))
        reader.read_ahead(plain)
        text = self._form.restore(plain)
        try:
            result = Document(text, self.script, self.name)
        except DefinitionError as error:
            raise EditError(f"The edit was not made. {error}") from None
        if not syntax.says_the_same(result.file.root, file.root):
            raise EditError("This part is written in a way that only the text view can edit.")
        return result


def _saved_form(text: str, script: type, name: str) -> SavedForm:
    """Takes a tab for as many spaces as the game will."""
    forms = [SavedForm(text, width) for width in reader.TAB_WIDTHS[: 3 if "\t" in text else 1]]
    valid = []
    for form in forms if forms[0].plain != forms[-1].plain else ():
        with suppress(DefinitionError, ExceptionGroup):
            reader.read(name, form.plain)
            valid.append(form)
            builder.build(script, name, form.plain)
            return form
    if not valid and len(forms) > 1:
        reader.read(name, text)  # if it raises, it says what a tab counts as
    return (valid or forms)[0]


def context_of(script: type) -> Context:
    leaves = {name: schema.leaf_signature(each) for name, each in usable_by(script).items()}
    leaves |= {name: _leaf(name, each) for name, each in builder.nodes_of(script).items()}
    return Context(fields_of(script), leaves)


def _leaf(name: str, node: Node) -> Signature:
    """A leaf's help is the docstring of its function, or of a class of the game's own."""
    source = getattr(node, "function", None) or getattr(node, "read", None) or type(node)
    is_built_in = source.__module__.startswith("daisy.")
    text = "" if is_built_in else schema.split_help(source.__doc__)[0]
    gives = "condition" if isinstance(node, Condition) else "behaviour"
    return Signature(name, gives, schema.LEAVES, text or "Part of the Commander's script.", {})
