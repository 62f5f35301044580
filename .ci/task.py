"""Sets up .venv with the compiled package, and runs one job in it.

python3 .ci/task.py demo                     play the two official examples
python3 .ci/task.py test  [pytest options]   run the tests
python3 .ci/task.py bench [pytest options]   print the comparison tables
"""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = Path(os.environ.get("SWEEPCORE_VENV", ROOT / ".venv"))
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
JOBS = {  # what to install, and the modules to run
    "demo": ("sweepcore", ["sweepcore --version", "sweepcore click examples/leetcode.txt"]),
    "test": ("sweepcore[test]", ["pytest -q -ra -n logical --maxprocesses 8 --dist worksteal"]),
    "bench": ("sweepcore[bench]", ["pytest benchmarks"]),
}


def run(*arguments: str) -> None:
    environment = {**os.environ, "SWEEPCORE_BACKEND": "compiled"}
    if status := subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT, env=environment):
        sys.exit(status)


def install(requirement: str) -> None:
    import tomllib  # once main() has checked the version

    # setuptools would pack what an earlier build made from a file that is gone.
    for folder in ROOT.glob("build/lib*"):
        for built in folder.rglob("*.*"):
            source = ROOT / "src" / built.relative_to(folder)
            if built.suffix in (".so", ".pyd"):
                source = source.with_name(built.name.partition(".")[0] + ".pyx")
            if built.is_file() and not source.exists():
                built.unlink()

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    pip = "pip", "install", "--quiet", "--disable-pip-version-check"
    # An isolated build has a new copy of Cython each time, and so compiles everything again.
    run(*pip, *project["build-system"]["requires"])
    run(*pip, "--no-build-isolation", "--no-deps", ".")
    wanted = [requirement]  # the package is there by now, so this adds only its extras
    if requirement == "sweepcore[test]" and sysconfig.get_config_var("Py_GIL_DISABLED"):
        # ms_toollib and OpenCV have no free-threaded wheel, and no marker can say so.
        test = project["project"]["optional-dependencies"]["test"]
        wanted = [one.replace(",vision", "") for one in test if "ms_toollib" not in one]
    run(*pip, *wanted)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be the one that runs this)
        sys.exit("sweepcore needs Python 3.11 or later")
    requirement, commands = JOBS[sys.argv[1]]
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    print(f"Building and installing {requirement} in {VENV} ...", flush=True)
    install(requirement)
    for command in commands:
        run(*command.split(), *sys.argv[2:])


if __name__ == "__main__":
    main()
