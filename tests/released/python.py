"""The Python names that a release offers. CONTRIBUTING.md says which those are."""

import ast
import re
from functools import reduce
from importlib import import_module
from inspect import signature

OURS = ("bellpull", "campaigns", "characters", "rules")
WHOLE_MODULES = (
    "rules/*.py",
    "campaigns/models/*.py",
    "characters/models.py",
    "bellpull/models.py",
)
PLUMBING = (
    "rules.moved",
    *(f"campaigns.models.{m}" for m in ("lookups", "prepared", "word_index")),
)


def public_names(root):
    """By "module:name", the names of its arguments if it is a function."""
    found = {}
    for file in (file for pattern in WHOLE_MODULES for file in root.glob(pattern)):
        module = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if module not in PLUMBING:
            tree = ast.parse(file.read_text(encoding="utf-8"))
            found |= {f"{module}:{name}": takes for name, takes in _defined(tree.body)}
    manual = "".join(file.read_text(encoding="utf-8") for file in root.glob("docs/**/*.md"))
    sources = [file.read_text(encoding="utf-8") for file in root.glob("tests/**/*.py")]
    for source in (*sources, *re.findall(r"```python\n(.*?)```", manual, re.S)):
        found |= {name: [] for name in _imported(ast.parse(source)) if name not in found}
    return dict(sorted(found.items()))


def _defined(body, within=""):
    for node in body:
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            arguments = [each.arg for each in (*node.args.args, *node.args.kwonlyargs)]
            is_called = not any("property" in ast.unparse(each) for each in node.decorator_list)
            yield (
                within + node.name,
                [a for a in arguments if is_called and a not in ("self", "cls")],
            )
        elif isinstance(node, ast.ClassDef) and not (within or node.name.startswith("_")):
            yield node.name, []
            yield from _defined(node.body, f"{node.name}.")
        elif isinstance(node, ast.Assign) and not within:
            name = getattr(node.targets[0], "id", "")  # It has none if it sets an attribute.
            yield from [(name, [])] if _is_a_type(name) else ()


def _is_a_type(name):
    return name[:1].isupper() and not name.isupper()


def _imported(tree):
    bound = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in OURS:
            names = (each for each in node.names if each.name != "*")
            bound |= {each.asname or each.name: f"{node.module}:{each.name}" for each in names}
    yield from bound.values()
    for node in ast.walk(tree):  # What is used of a module that was imported whole.
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in bound:
            package, _colon, name = bound[node.value.id].partition(":")
            if name.islower() and package.count(".") < 2 and _is_module(package, name):
                yield f"{package}.{name}:{node.attr}"


def _is_module(package, name):
    try:
        return bool(import_module(f"{package}.{name}"))
    except ModuleNotFoundError:
        return False


def python_breaks(released):
    for name, arguments in released.items():
        module, _colon, path = name.partition(":")
        first, *rest = path.split(".")
        try:
            found = reduce(getattr, rest, getattr(__import__(module, fromlist=[first]), first))
        except (ImportError, AttributeError):
            yield f"{name}: removed"
            continue
        if arguments:
            now = signature(found).parameters
            kept = [each for each in now if each in arguments]
            added = [each for key, each in now.items() if key not in (*arguments, "self")]
            needed = [each for each in added if each.default is each.empty and "*" not in str(each)]
            if kept != arguments or needed:
                yield f"{name}: its arguments have changed"
