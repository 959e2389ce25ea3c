"""Checks the syntax of a source's copy, and brings the modules that it imports from its home."""

import ast
import importlib.util
import py_compile
import shutil
import sys
from pathlib import Path
from typing import Iterator, Set


def imported_names(source: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(source.read_bytes(), str(source))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            yield node.module.split(".")[0]


def gather(source: Path, home: Path, gathered: Set[Path]) -> None:
    for name in imported_names(source):
        # A judge has no other files, so a `heapq.py` at home must not hide the real one.
        if name == "__main__" or importlib.util.find_spec(name):
            continue
        for module in [*home.glob(name + ".py"), *home.glob(name + "/**/*.py")]:
            copy = module.relative_to(home)
            if module not in gathered and not copy.exists():
                gathered.add(module)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(module, copy)
                gather(module, home, gathered)


def main() -> None:
    gathered: Set[Path] = set()
    try:
        py_compile.compile(sys.argv[1], doraise=True)
        gather(Path(sys.argv[1]), Path(sys.argv[2]), gathered)
    except (py_compile.PyCompileError, SyntaxError) as error:
        sys.exit(str(error))
    except (RecursionError, MemoryError):
        pass  # The source is too deeply nested for `ast`, but it compiles.
    names = sorted(str(module).replace(" ", "\\ ") for module in gathered)
    Path("Main.d").write_text("Main: " + " ".join(names))


main()
