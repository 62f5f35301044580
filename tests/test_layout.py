"""The rules of docs/contributing.md that no linter holds."""

import ast
import re
import tomllib
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "sweepcore"


def sources(*suffixes):
    paths = [path for suffix in suffixes for path in PACKAGE.rglob(f"*.{suffix}")]
    assert paths
    return paths


def room(path):
    """The top-level package or module that a file is in."""
    return path.relative_to(PACKAGE).parts[0].partition(".")[0]


def test_cython_imports_point_down_the_layers():
    """import-linter holds the Python files to the same list."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    depth = {name: i for i, layer in enumerate(layers) for name in re.findall(r"\w+", layer)}
    for path in sources("pyx", "pxd"):
        pattern = r"^\s*(?:from|c?import) sweepcore(?:\.(\w+)| c?import (.+))"
        for found in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
            for name in "".join(found).split(", "):
                assert name == room(path) or depth[name] > depth[room(path)], path


def test_a_package_is_entered_by_its_door():
    for path in sources("py", "pyi", "pyx", "pxd"):
        pattern = r"^\s*(?:from|c?import) sweepcore\.(\w+)\.([\w.]+)"
        for package, inside in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
            assert package == room(path) or (package, inside) == ("_compiled", "api"), path
        pattern = r"^\s*from sweepcore\.(\w+) import (\([^)]*|.*)"
        for package, names in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
            assert package == room(path) or not re.search(r"\b_[^_]", names), path


def private_names(path):
    """The names with one underscore that a file defines, and those that it takes from elsewhere."""
    defined, used = set(), set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                defined.add(name)
            case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()):
                defined.add(name)
            case ast.Attribute(_, name) | ast.alias(name):
                used.add(name)
    return [{name for name in names if re.match("_[^_]", name)} for names in (defined, used)]


def test_a_name_with_an_underscore_stays_in_its_own_package():
    names = {path: private_names(path) for path in sources("py", "pyi")}
    owners = {}
    for path, (defined, _) in names.items():
        for name in defined:
            owners.setdefault(name, set()).add(room(path))
    exempt = {path.stem for path in PACKAGE.rglob("*")} | set(dir(namedtuple("Any", [])))
    for path, (_, used) in names.items():
        for name in (used & owners.keys()) - exempt:
            assert room(path) in owners[name], f"{path} uses {name}"


def test_no_two_types_have_one_name():
    pattern = r"^(?:(?:cdef )?(?:class|struct|enum) _?([A-Z]\w+)|_?([A-Z][a-z]\w*) = )"
    owners = {}
    for path in sources("py", "pyx", "pxd"):
        if "drivers" not in path.parts:  # Those are programs of their own.
            for found in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
                owners.setdefault("".join(found), set()).add(path.with_suffix(""))
    twins = {"Greedy", "Spare"}  # Each is one thing, in Cython and in Python.
    assert {name for name, paths in owners.items() if len(paths) > 1} == twins
