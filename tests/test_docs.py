"""The examples in the docs and the docstrings run, and print what they say."""

import ast
import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

import sweepcore
from sweepcore import reference, solver

pytestmark = pytest.mark.solver

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PUBLIC = [
    value
    for module in (sweepcore, solver, reference)
    for value in map(partial(getattr, module), module.__all__)
    if callable(value)
]
SOURCE = Path(sweepcore.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if " >>> " in path.read_text("utf-8")
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.stem for page in pages])


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    source = "\n".join(blocks(page, "pycon"))
    if "gymnasium" in source and not find_spec("gymnasium"):
        pytest.skip("needs the gym extra")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_shell_examples(page, tmp_path):
    if "shot.png" in "".join(blocks(page, "console")) and not find_spec("cv2"):
        pytest.skip("needs the vision extra")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    prelude = f'sweepcore() {{ "{sys.executable}" -m sweepcore "$@"; }}; '
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        line, _, expected = example.partition("\n")
        result = subprocess.run(
            prelude + line, shell=True, cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
        output = result.stdout + result.stderr
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_docstring_examples(name, tmp_path, monkeypatch):
    if name.startswith("sweepcore.env"):
        pytest.importorskip("gymnasium")
    if name.endswith("sb3") and not os.environ.get("SWEEPCORE_TEST_SB3"):
        pytest.skip("needs PyTorch")
    monkeypatch.chdir(tmp_path)
    module, runner = import_module(name), doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    # doctest.testmod would pass over whatever gives a public path as its __module__.
    for node in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            text, line = ast.get_docstring(node) or "", getattr(node, "lineno", 0)
            parser = doctest.DocTestParser()
            runner.run(parser.get_doctest(text, vars(module), name, module.__file__, line))
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("value", PUBLIC, ids=lambda value: value.__name__)
def test_help_has_an_example_and_explains_every_method(value):
    assert ">>> " in value.__doc__ or issubclass(value, Exception)
    for name, member in vars(value).items():
        if not name.startswith("_") and inspect.isroutine(member):
            assert getattr(value, name).__doc__, name


@pytest.mark.parametrize("page", PAGES, ids=[page.stem for page in PAGES])
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
